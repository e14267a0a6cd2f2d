#include <filesystem>
#include <fstream>

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/rooted_files.hpp"
#include "base/unicode.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {

TEST_CASE("JSONC takes comments and trailing commas, and leaves strings alone", "[base]") {
  const std::string text =
      "// head\n[{\"a\": \"x // y /* z */\", /* gap */\n \"b\": [1, 2.5, true, null,],},]\n";
  CHECK(dump(parse(text)) == R"([{"a":"x // y /* z */","b":[1,2.5,true,null]}])");
  CHECK((parse(text) / 0 / "b").line == 3);
  for (const std::string& saved : as_editors_save(text)) {
    CHECK(dump(parse(saved)) == dump(parse(text)));
  }
  CHECK(parse("123456789012345678901234567890").text == "123456789012345678901234567890");
}

TEST_CASE("Hashes for tables keep apart keys that differ in one place, even in 32 bits", "[base]") {
  std::set<uint32_t> of_pairs;
  for (uint64_t id = 1; id <= 1000; ++id) {
    of_pairs.insert(static_cast<uint32_t>(PairHash()(id << 32)));
    of_pairs.insert(static_cast<uint32_t>(PairHash()(id)));
  }
  CHECK(of_pairs.size() == 2000);

  // Real tiles differ in a few digits, which may stand anywhere. About 3 pairs would meet by
  // chance.
  std::set<uint32_t> of_tiles;
  for (size_t gap = 0; gap < 64; ++gap) {
    for (int n = 0; n < 2500; ++n) {
      of_tiles.insert(table_hash_of(
          fmt::format("/obj/machinery/door{{x = {}{}; y = {}}},/turf/floor,/area/hall", n % 50,
                      std::string(gap, ' '), n / 50)));
    }
  }
  CHECK(of_tiles.size() > 64 * 2500 - 12);

  // A table uses the low bits. Of 10,000 random numbers, about 9,270 would differ in 16 bits.
  for (const size_t size : {40U, 100U, 200U}) {
    std::set<uint16_t> of_texts;
    for (size_t change = 0; change < 10'000; ++change) {
      std::string text(size, '\0');
      text[change % size] = static_cast<char>(1 + change / size);
      of_texts.insert(static_cast<uint16_t>(table_hash_of(text)));
    }
    CHECK(of_texts.size() > 9100);
  }
}

TEST_CASE("A slip in JSONC is named, at its place", "[base]") {
  const std::pair<std::string, std::string> cases[] = {
      {"", "1:1: this is empty"},
      {"[\n{\"a\": 1\n\"b\": 2}]", "2:8: a comma is missing"},
      {"[\n\u201Ca\u201D]", "2:1: this is a curly quote"},
      {"[\"a\u201D]", "1:4: this is a curly quote"},
      {"['a']", "1:2: this is a single quote"},
      {"[\n\"a]", "2:1: this string is never closed"},
      {"[\n[1]", "1:1: this \"[\" is never closed"},
      {"[1 /* x", "1:4: this comment is never closed"},
      {"{a: 1}", "1:2: expected a key"},
      {"{\"a\" 1}", "1:6: expected \":\""},
      {"[1,,2]", "1:4: expected a value"},
      {"[1} ", "1:3: expected \",\" or \"]\""},
      {"[] []", "1:4: expected the end"},
      {"[\nTrue]", "2:1: \"True\" is not a JSON value"},
      {"[\n\"maps\\sub.dmm\"]", "2:1: this string has a raw tab, or an escape"},
      {"[\"\xE9\"]", "1:2: this string is not UTF-8"},
      {"{\"a\": 1,\n\"a\": 2}", "2:1: the key \"a\" is already given on line 1"},
      {"[\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> x\n]", "2:1: this is a merge-conflict marker"},
      {std::string("[\0]\0", 4), "1:2: a NUL byte: this looks like UTF-16"},
      {std::string(65, '[') + std::string(65, ']'),
       "1:65: too many levels of nesting in JSON: the limit is 64"}};
  for (const auto& slip : cases) {
    CHECK_THAT(error_of([&] { parse(slip.first); }), has("json:" + slip.second));
  }
  CHECK(parse(std::string(64, '[') + std::string(64, ']')).items.size() == 1);
}

TEST_CASE("Any bytes are written as valid JSON that cannot end a script", "[base]") {
  CHECK(JsonWriter().value("\"\\\n\t</script>\xE9\xD0\xB6\xED\xA0\x80").take() ==
        "\"\\\"\\\\\\n\\u0009\\u003c/script>\\u00e9\xD0\xB6\\u00ed\\u00a0\\u0080\"");
  CHECK(Source("", std::string("\xFF\xFE\x3D\xD8\x00\xDE\x36\x04", 8)).text() ==
        "\U0001F600\u0436");
}

TEST_CASE("The dice are SplitMix64", "[base]") {
  // The published first outputs for this seed.
  Dice dice(1234567);
  CHECK(dice.next() == 6457827717110365317U);
  CHECK(dice.next() == 3203168211198807973U);
  CHECK(Dice::keyed({"ab", "c"}).next() != Dice::keyed({"a", "bc"}).next());
  CHECK(draw_seed() != draw_seed());
}

TEST_CASE("A buffer on huge pages is whole, and gives all its address space back", "[base]") {
  const auto mapped_pages = [] {
    int64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages;
  };
  constexpr size_t huge = 2 * limits::mebibyte;
  const auto fill = [](size_t size) {
    Buffer buffer(size, size / 4);
    std::fill_n(buffer.data(), buffer.capacity(), 'x');
    buffer.resize(buffer.capacity());
    const Buffer moved = std::move(buffer);
    return moved.view().back() == 'x' && moved.data()[moved.size() + Buffer::padding - 1] == '\0';
  };
  CHECK(fill(huge / 2 - 1));
  const auto before = mapped_pages();
  bool is_whole = true;
  for (size_t size = huge / 2; size < 3 * huge; size += 100'001) is_whole = fill(size) && is_whole;
  CHECK(mapped_pages() - before < 256);
  CHECK(before > 0);
  CHECK(is_whole);
}

TEST_CASE("Paths are handled as text", "[base]") {
  CHECK(path::normal("a/./b/../../../c/") == "../c");
  CHECK(path::normal("/../a//b") == "/a/b");
  CHECK(path::relative("/a/x/y.dmm", "/a/b/c") == "../../x/y.dmm");
  CHECK(path::with_extension("a.b/c", ".jsonc") == "a.b/c.jsonc");
  CHECK_FALSE(path::is_within("/maps2/a", "/maps"));
}

TEST_CASE("A file is looked for beside the map, then above it, then in any case", "[base]") {
  MemoryFiles files;
  for (const char* name :
       {"top/out.dmm", "top/game/game.dme", "top/game/maps/up.dmm", "top/game/maps/st/sub/a.dmm",
        "top/game/maps/st/sub/B.dmm", "top/game/maps/st/sub/a.mapmanipout.dmm",
        "top/game/maps/st/Twin.dmm", "top/game/maps/st/twin.DMM"}) {
    files.add(name, "");
  }
  const auto find = [&](const char* name, const char* root = "") {
    Warnings warnings;
    std::string found;
    const std::string error = error_of([&] {
      found = joined(find_files(RootedFiles(files, {root}), "top/game/maps/st", name, {}, warnings),
                     " ");
    });
    return replaced(found, "top/game/maps/st/", "") + (warnings.all().empty() ? "" : " (warned)") +
           error;
  };
  CHECK(find("sub\\a.dmm") == "sub/a.dmm");
  CHECK(find("sub/*.dmm") == "sub/B.dmm sub/a.dmm");
  CHECK(find("SUB/b.dmm") == "sub/B.dmm (warned)");
  CHECK(find("up.dmm") == "../up.dmm (warned)");
  CHECK(find("st/sub/a.dmm") == "sub/a.dmm (warned)");
  CHECK_THAT(find("out.dmm"), has("there is no file"));
  CHECK_THAT(find("up.dmm", "top/game/maps/st"), has("there is no file"));
  CHECK_THAT(find("TWIN.dmm"), has("from both"));
}

TEST_CASE("UTF-16 opens whole, with its pairs and its half pairs", "[base]") {
  const auto opened = [](std::u16string_view units) {
    std::string bytes = "\xFF\xFE";
    for (const char16_t unit : units)
      bytes += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    return std::string(Source("f", bytes).text());
  };
  CHECK(opened(u"aж€\U0001F600") == "aж€\U0001F600");
  CHECK(opened(std::u16string{0xD800, u'"', 0xDC00, 0xD800, 0xD83D, 0xDE00}) ==
        "\xED\xA0\x80\"\xED\xB0\x80\xED\xA0\x80\U0001F600");
  CHECK_THAT(error_of([&] { opened(std::u16string{u'a', 0xD800}); }), has("cut short"));
  CHECK(as_utf8("ж\xE9\xC0\x80\xED\xA0\x80\xF0\x9F") ==
        "ж\u00E9\u00C0\u0080\u00ED\u00A0\u0080\u00F0\u009F");
}

TEST_CASE("Numbers are read as people type them", "[base]") {
  const std::pair<const char*, double> cases[] = {{".5", 0.5},  {"-.5", -0.5},   {"+2", 2},
                                                  {"5.", 5},    {"007", 7},      {"0", 0},
                                                  {"1e2", 100}, {"1.5E-1", 0.15}};
  for (const auto& [text, number] : cases) CHECK(parse_typed_decimal(text) == number);
  for (const char* text : {"", ".", "-", "+-1", "1..2", "1e", "e1", "1x", "1,5", "nan"})
    CHECK_FALSE(parse_typed_decimal(text));
}

TEST_CASE("Files on a disk are read and written whole, and a root holds against links", "[base]") {
  const std::string top =
      (std::filesystem::temp_directory_path() / ("mapgraft-" + draw_seed())).string();
  std::filesystem::create_directories(top + "/in/deep");
  system::write_file(top + "/out.txt", "one");
  std::filesystem::create_symlink("../out.txt", top + "/in/link");
  std::filesystem::create_symlink("loop", top + "/in/loop");
  system::write_file(top + "/in/link", "two");
  const DiskFiles disk;
  const RootedFiles rooted(disk, {top + "/in"});
  Warnings unused;
  CHECK(file_text(top + "/out.txt") == "two");
  CHECK(files_under(disk, top, unused).size() == 3);
  for (const char* name : {"/in/link", "/in/../out.txt", "/in/deep/../../absent"}) {
    CHECK_THAT(error_of([&] { rooted.read(top + name); }), has("outside the root"));
  }
  CHECK_THAT(error_of([&] { disk.read(top + "/in/loop"); }), has("its links form a loop"));
  CHECK_THAT(error_of([&] { disk.read(top); }), has("it is a folder"));
  CHECK_THAT(error_of([&] { disk.read("/dev/zero"); }), has("not a regular file"));
  CHECK_THAT(error_of([&] { system::write_file(top + "/no/file", ""); }),
             has("no such file or folder"));
  CHECK_THAT(error_of([&] { system::write_file(top, ""); }), has("it is a folder"));
  std::filesystem::remove_all(top);
}

}  // namespace mapgraft::test
