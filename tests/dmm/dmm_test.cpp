#include "map/dmm/key.hpp"
#include "map/dmm/reader.hpp"
#include "map/dmm/tile_reader.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

const std::string tgm_header =
    "//MAP CONVERTED BY dmm2tgm.py THIS HEADER COMMENT PREVENTS RECONVERSION, DO NOT REMOVE\n";
const std::string one_cell = "\n(1,1,1) = {\"\na\n\"}\n";
const std::string clean_tgm = tgm_header +
                              "\"a\" = (\n/obj/pen{\n\tname = \"x\";\n\tdir2 = "
                              "4\n\t},\n/turf/floor,\n/area/hall)\n\"b\" = (\n/turf,\n/area)\n"
                              "\n(1,1,1) = {\"\na\nb\n\"}\n(2,1,1) = {\"\nb\nb\n\"}\n";

}  // namespace

TEST_CASE("Each value comes out byte for byte", "[dmm]") {
  for (const std::string value : {"16777215",
                                  "1e+006",
                                  "-0.5",
                                  "1.#INF",
                                  R"("say \"hi\"")",
                                  R"("ends in \\")",
                                  "\"a\tb\"",
                                  "'a;b.dmi'",
                                  "{\"two\n\t},\nlines \" )\"}",
                                  R"("a [b]")",
                                  R"("a [pick("x;y", "}")] b")",
                                  R"("a [ b")",
                                  "NORTH",
                                  "/obj/y{a=1}",
                                  "/obj/y{a=1;b=\"}\"}",
                                  "null",
                                  R"(list("a" = 1, "b;" = list(2,3)))",
                                  "newlist(/obj/a{x = 1},/obj/b)",
                                  "matrix(1, 0, 0, 0, 1, 0)",
                                  "new /datum/x(1)",
                                  "icon('it\\'s.dmi', \"s\")",
                                  R"(@"raw \")",
                                  "@{\"raw\n\\\"}",
                                  "@#a\"b;#",
                                  "@(END)a\";END",
                                  R"x("; , ( ) { } // /*")x",
                                  "\"\xCF\xF0\xE8\xE2\xE5\xF2\"",
                                  "list(1,\n\t2)",
                                  "a == b"}) {
    CAPTURE(value);
    const std::string wanted = tgm_header + "\"a\" = (\n/obj/a{\n\tv = " + value +
                               ";\n\tw = " + value + "\n\t},\n/turf,\n/area)\n" + one_cell;
    CHECK(rewrite(wanted).text == wanted);
    CHECK(rewrite(replaced(wanted, "\n", "\r\n")).text == wanted);
    CHECK(rewrite("\"a\" = (/obj/a{v = " + value + "; w = " + value + "},/turf,/area)" + one_cell)
              .text == wanted);
  }
}

TEST_CASE("Ordinary forms read like a clean file", "[dmm]") {
  std::vector<std::string> forms = as_editors_save(clean_tgm);
  const std::pair<std::string, std::string> edits[] = {
      {"\n", "\n\n"},
      {"\t", "    "},
      {",\n", ", "},
      {",\n", ", // it's \"odd\"\n"},
      {" = 4", " = 4 /* ; */ // }"},
      {"{\n", "{ /* a\nb */\n"},
      {"= 4", "=4;"},
      {"/turf,", "/turf{},"},
      {"(1,1,1)", "( 1, 1, 1 )"},
      {"/area)\n", "/area)\n\"z\" = (/obj/unused)\n"},
      {tgm_header, ""},
      {"\na\nb", "\n  a\n\tb"},
      {"(1,1,1) = {\"\na\nb\n\"}\n(2,1,1) = {\"\nb\nb\n\"}", "(1,1,1) = {\"\nab\nbb\n\"}"},
      {"(1,1,1) = {\"\na\nb\n\"}\n(2,1,1) = {\"\nb\nb\n\"}",
       "(1,2,1) = {\"ab\"}\n(1,1,1) = {\"\nbb\n\"}"},
      {"\n(1,1,1) = {\"\na\nb", "\"c\" = (/turf,/area)\n(1,1,1) = {\"\na\nc"}};
  for (const auto& [from, to] : edits) forms.push_back(replaced(clean_tgm, from, to));
  for (const std::string& form : forms) {
    CAPTURE(form);
    const Answer answer = rewrite(form);
    CHECK(answer.error + answer.text == clean_tgm);
    CHECK(answer.warnings() == "[]");
  }
}

TEST_CASE("Tiles keep their keys and their order", "[dmm]") {
  const std::string unsorted =
      tgm_header +
      "\"Z\" = (\n/turf/a,\n/area)\n\"c\" = (\n/turf/b,\n/area)\n\n(1,1,1) = "
      "{\"\nc\nZ\n\"}\n\n(1,1,2) = {\"\nZ\nZ\n\"}\n";
  CHECK(rewrite(unsorted).text == unsorted);
  const std::string long_keys =
      tgm_header + "\"ZZZZZZZZZZZ\" = (\n/turf,\n/area)\n\n(1,1,1) = {\"\nZZZZZZZZZZZ\n\"}\n";
  CHECK(rewrite(long_keys).text == long_keys);
  const Answer twice =
      rewrite("\"a\" = (/turf/first,/area)\n\"a\" = (/turf/second,/area)" + one_cell);
  CHECK(twice.cell(1, 1) == "/turf/first,/area");
  CHECK_THAT(twice.warnings(), has("map.dmm:2:1: the key \\\"a\\\" is defined twice"));
}

TEST_CASE("New tiles take the first free keys, and keys grow only when they must", "[dmm]") {
  const auto with_one_more = [](size_t tiles) {
    std::string map;
    for (size_t i = 0; i < tiles; ++i) {
      map += fmt::format("\"{}\" = (/turf/t{},/area)\n", key_letters[51 - i], i);
    }
    map += fmt::format("(1,1,1) = {{\"\nZ{}\n\"}}", key_letters.substr(52 - tiles));
    return Project()
        .add("map.dmm", map)
        .config(R"({"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/new"})")
        .run()
        .text;
  };
  CHECK_THAT(with_one_more(51), has("/turf/t50,\n/area)\n\"a\" = (\n/obj/new,"));
  CHECK_THAT(with_one_more(52), has("\"aa\" = (\n/turf/t51,\n/area)\n\"ba\" = (\n/obj/new,"));
}

TEST_CASE("Past 65,528 tiles there is a warning", "[dmm]") {
  CHECK(rewrite(pool_of(std::vector<std::string>(65'528))).warnings() == "[]");
  CHECK_THAT(rewrite(pool_of(std::vector<std::string>(65'529))).warnings(),
             has("65529 distinct tiles"));
}

TEST_CASE("A map of thousands of blocks reads like one of a few", "[dmm]") {
  for (const int columns : {4095, 4096, 4097}) {
    std::string map = clean_tgm;
    for (int x = 3; x <= columns; ++x) map += fmt::format("({},1,1) = {{\"\nb\na\n\"}}\n", x);
    CHECK(rewrite(map).text == map);
  }
}

TEST_CASE("Odd tiles pass through, some with a warning", "[dmm]") {
  const std::pair<std::string, std::string> cases[] = {
      {"/turf/a,/obj/b,/turf/c{x = 1},/area{y = 2}", "[]"},
      {"/turfs,/area", "no turf"},
      {"/turf,/areaX", "no area"},
      {"/turf,/area/a,/area/b", "more than one area"},
      {"", "no turf"}};
  for (const auto& [tile, warning] : cases) {
    const Answer answer = rewrite("\"a\" = (" + tile + ")" + one_cell);
    CHECK(answer.cell(1, 1) == tile);
    CHECK_THAT(answer.warnings(), has(warning));
    CHECK(rewrite(answer.text).text == answer.text);
  }
}

TEST_CASE("A damaged map is refused with its line and column", "[dmm]") {
  const auto edited = [](const char* from, const std::string& to) {
    return replaced(clean_tgm, from, to);
  };
  const std::pair<std::string, std::string> cases[] = {
      {"", "1:1: this file is empty"},
      {"\"a\" = (/turf,/area)\n", "1:20: this map has no grid"},
      {"\"a\" = (/turf,/area)\n(1,1,1) = {\"\"}", "2:1: this map has no grid"},
      {edited("\"x\"", "\"x"), "4:9: this string is never closed"},
      {edited("\"x\"", "{\"x"), "3:9: this brace is never closed"},
      {"\"a\" = (/obj{v = {\"x", "1:17: this string is never closed"},
      {edited("\"x\"", "list(1"), "4:13: this \"(\" is never closed"},
      {edited("\"x\"", "1]"), "4:10: this \"]\" closes nothing"},
      {edited("\"x\"", "1 /* a"), "4:11: this comment is never closed"},
      {edited("\"x\"", ""), "4:9: this var has no value"},
      {edited("\"x\"", std::string(65, '(') + std::string(65, ')')),
       "4:73: too many levels of nesting in a value"},
      {edited("\n\t},", ","), "3:9: this brace is never closed"},
      {edited("/area/hall)", "/area/hall"), "2:7: this tile is never closed"},
      {edited("\"x\";", "\"x\""), "4:12: a \";\" is missing"},
      {edited("/turf/floor,", "/turf/floor"), "8:1: expected \",\" or \")\""},
      {edited("/turf/floor,", "/ob null; name = \"x\"},"), "7:5: expected \",\" or \")\""},
      {edited("\nb\nb", "\nb\nq"), "19:1: the key \"q\" is not defined"},
      {edited("\"b\" =", "\"bb\" ="), "9:1: mixed key lengths"},
      {"\"aa\" = (/turf,/area)\n(1,1,1) = {\"\naaa\n\"}", "3:1: this row is not whole keys"},
      {edited("\nb\nb", "\nb"), "17:1: no block covers the cell (2,2,1)"},
      {edited("(2,1,1)", "(3,1,1)"), "13:1: no block covers the cell (2,1,1)"},
      {edited("(2,1,1)", "(0,1,1)"), "17:2: expected a coordinate"},
      {edited("(2,1,1)", "(9000,9000,1)"), "17:1: too many cells in a map"},
      {edited("(2,1,1)", "(99999999999999999999,1,1)"), "17:2: too many cells in a map"},
      {clean_tgm.substr(0, clean_tgm.size() - 4), "17:11: this block is never closed"},
      {edited("/turf/floor,\n", "<<<<<<< HEAD\n/turf/a,\n=======\n/turf/b,\n>>>>>>> x\n"),
       "7:1: this is a merge-conflict marker"},
      {edited("\"x\"", "1\n<<<<<<< HEAD\n=======\n\t},\n/obj/b{\n\tv = 8\n>>>>>>> x"),
       "5:1: this is a merge-conflict marker"},
      {edited("\"x\"", "list(\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> x\n)"),
       "5:1: this is a merge-conflict marker"},
      {edited("\"x\"", "1\n>>>>>>> x"), "5:1: this is a merge-conflict marker"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
       "1:1: this is a Git LFS pointer"},
      {edited("\"x\"", std::string("\"\0\"", 3)), "4:10: a NUL byte"},
      {edited("(1,1,1)", "(1,1,1, 10,10,1)"), "13:1: this is a range header"}};
  for (const auto& [map, error] : cases) {
    const Answer answer = rewrite(map);
    CHECK_FALSE(answer.ok);
    CHECK_THAT(answer.error, has("map.dmm:" + error));
  }
}

TEST_CASE("Every scanner agrees with the portable one", "[dmm]") {
  Dice dice(1);
  int differences = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text(dice.index(150), ' ');
    for (char& c : text) {
      c = dice.percent(99) ? "azAZ09_/mq"[dice.index(10)] : static_cast<char>(dice.below(256));
    }
    const Buffer bytes(text);
    const auto findings_of = [&](const Scanner& scanner) {
      return std::tuple(scanner.skip_path(bytes.data()), scanner.skip_word(bytes.data()),
                        scanner.skip_string(bytes.data()),
                        scanner.count_letters(bytes.data(), text.size() / 2));
    };
    for (const Scanner* scanner : usable_scanners()) {
      differences += findings_of(*scanner) != findings_of(portable_scanner);
    }
  }
  CHECK(differences == 0);
  CHECK(&best_scanner() == usable_scanners().back());
}

TEST_CASE("A tile that the fast path takes is one that the full reader would write the same",
          "[dmm]") {
  const std::string entry =
      "\"abc\" = (\n/obj/modular_Z09/" + std::string(60, 'x') + "{\n\t" + std::string(33, 'n') +
      " = -12;\n\tname = \"" + std::string(40, 's') +
      "\";\n\tc = list(1, \"]\")\n\t},\n/mob,\n/turf/a{\n\td = 4\n\t},\n/area/b)\n";
  int taken = 0, left = 0, differences = 0;
  // Every byte, at every place.
  for (size_t change = 0; change < entry.size() * 255; ++change) {
    std::string text = entry;
    text[change / 255] = static_cast<char>(change % 255 + 1);
    const Source source("", text);
    const auto match = [&](const Scanner& scanner) {
      std::vector<TgmEntry> found(2);
      found.resize(scanner.match_tgm(source.text(), 0, 3, found));
      return found;
    };
    const std::vector<TgmEntry> found = match(portable_scanner);
    for (const Scanner* scanner : usable_scanners()) differences += match(*scanner) != found;
    ++(found.empty() ? left : taken);
    if (found.empty()) continue;
    TileReader reader(source, portable_scanner);
    const ReadTile tile = reader.read(8);
    differences += tile.text != found[0].text || tile.paths != found[0].paths || tile.turfs == 0 ||
                   tile.areas != 1 || tile.may_be_modular != found[0].may_be_modular ||
                   key_number<uint32_t>(&text[1], 3) != found[0].key;
  }
  CHECK(differences == 0);
  CHECK(taken > 10'000);
  CHECK(left > 10'000);
}

TEST_CASE("Every scanner reads a long column of keys alike, and names a key that is missing",
          "[dmm]") {
  const std::vector<std::string> keys = {"aaa", "azA", "Zza", "ZZZ", "bAZ"};
  std::string dictionary, rows;
  for (const std::string& key : keys)
    dictionary += fmt::format("\"{0}\" = (\n/turf/{0},\n/area/a)\n", key);
  for (size_t row = 0; row < 29; ++row) rows += keys[row * row % 7 % 5] + "\n" + keys[3] + "\n";
  const auto read = [&](const std::string& column, const Scanner& scanner) {
    Warnings warnings;
    return read_dmm(Source("m", dictionary + "(1,1,1) = {\"\n" + column + "\"}\n"), warnings,
                    Lines::skip, scanner);
  };
  for (const Scanner* scanner : usable_scanners()) {
    const Map map = read(rows, *scanner);
    for (size_t row = 0; row < 58; ++row) {
      CHECK(map.tile_at({1, 58 - static_cast<int>(row), 1}) ==
            "/turf/" + rows.substr(row * 4, 3) + ",\n/area/a");
    }
    CHECK_THROWS_WITH(read(rows.substr(0, 40) + "aab\n" + rows, *scanner),
                      has("the key \"aab\" is not defined"));
  }
}

}  // namespace mapgraft::test
