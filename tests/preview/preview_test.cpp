#include "support/tests.hpp"

namespace mapgraft::test {

TEST_CASE("A page and an SVG hold users' names only as text", "[preview]") {
  Project project(
      {{"<b>.dmm", draw({"i#"}, {{'i', "/obj/i,/obj/structure/cable"}, {'#', "/turf/wall"}})},
       {"pool.dmm", pool_of({"name = \"</script><b>\xFF\x01\"", "weight = 0"})},
       {"<b>.jsonc", "[" + insertion() + "]"}});
  const Answer page(mapgraft_preview(project.files(), "<b>.dmm", nullptr));
  const Answer svg(mapgraft_preview(project.files(), "<b>.dmm", R"({"format": "svg"})"));
  CHECK_THAT(page.text,
             has("\\u003c/script>\\u003cb>") && !has("<b>") && !has("src=") && !has("href="));
  CHECK_THAT(svg.text, has("1: &#60;/script&#62;&#60;b&#62;\u00FF <") && has("class=\"wall\"") &&
                           has("class=\"cable\"") && !has("<b>"));
  CHECK_THAT(Answer(mapgraft_preview(project.files(), "<b>.dmm", R"({"pick": {"1": 9}})")).error,
             has("no variant"));
}

TEST_CASE("A preview can go without the check", "[preview]") {
  const Project project =
      Project({{"map.dmm", draw({"ij"}, {{'i', "/obj/i"}, {'j', "/obj/marker/insert/j"}})},
               {"pool.dmm", pool_of({""})}})
          .config(insertion());
  for (const char* format : {"html", "svg"}) {
    const auto picture = [&](bool check) {
      const std::string options = fmt::format(R"({{"format": "{}", "check": {}}})", format, check);
      return Answer(mapgraft_preview(project.files(), "map.dmm", options.c_str()));
    };
    CHECK_THAT(picture(true).text, has("site-unserved"));
    CHECK_THAT(picture(false).text, !has("site-unserved"));
    CHECK(picture(false).chosen() == "1");
  }
}

TEST_CASE("Any project that can be read has a page, and a picture if its roll succeeds",
          "[preview]") {
  Dice dice(7);
  int pages = 0;
  int pictures = 0;
  int sheets = 0;
  for (int round = 0; round < 120; ++round) {
    const Project project = random_project(below_by(dice), Scope::everything);
    const auto drawn = [&](const char* options) {
      return Answer(mapgraft_preview(project.files(), "map.dmm", options));
    };
    const Answer page = drawn(round % 3 == 0 ? nullptr : R"({"check": false})");
    const Answer picture =
        drawn(round % 3 == 1 ? R"({"format": "svg"})" : R"({"format": "png", "scale": 3})");
    const Answer sheet = drawn(R"({"format": "svg", "site": 1, "variants": true, "check": false})");
    CAPTURE(project.texts.at("map.jsonc"), page.error, picture.error, sheet.error);
    CHECK((page.ok || contains(page.error, "while reading")));
    CHECK(picture.ok == project.roll(1).ok);
    CHECK((sheet.ok || !page.ok || contains(sheet.error, "there is no site")));
    pages += page.ok ? 1 : 0;
    pictures += picture.ok ? 1 : 0;
    sheets += sheet.ok ? 1 : 0;
  }
  CHECK(pages > 80);
  CHECK(pictures > 40);
  CHECK(pictures < pages);
  CHECK(sheets > 30);
}

TEST_CASE("Any two projects can be compared, and one has no change from itself", "[preview]") {
  Dice dice(15);
  size_t changes = 0;
  for (int round = 0; round < 25; ++round) {
    const Project before = random_project(below_by(dice), Scope::countable);
    const Project after = random_project(below_by(dice), Scope::countable);
    const char* path = round % 2 == 0 ? "map.dmm" : ".";
    const auto compared = [&](const Project& other) {
      return Answer(mapgraft_diff(before.files(), path, other.files(), path, R"({"scale": 2})"));
    };
    const Answer different = compared(after);
    CAPTURE(before.texts.at("map.jsonc"), after.texts.at("map.jsonc"), different.error);
    REQUIRE(different.ok);
    changes += (different.report / "changes").items.size();
    CHECK(dump(compared(before).report / "changes") == "[]");
    const Answer page(mapgraft_diff(before.files(), path, after.files(), path,
                                    R"({"scale": 2, "format": "html"})"));
    REQUIRE(page.ok);
    CHECK((page.report / "changes").items.size() == (different.report / "changes").items.size());
  }
  CHECK(changes > 50);
}

TEST_CASE("The example game is drawn in its sprites, in every form", "[preview]") {
  const std::string map = PROJECT_FOLDER "/examples/station.dmm";
  const Answer sheet(mapgraft_preview(nullptr, map.c_str(),
                                      R"({"format": "png", "site": "bench", "variants": true})"));
  CHECK(sheet.text.starts_with("\x89PNG"));
  CHECK((sheet.report / "sprites" / "missing").text == "0");
  CHECK_THAT(Answer(mapgraft_preview(nullptr, map.c_str(), nullptr)).text, has("\"game\":{"));
}

TEST_CASE("A set over the disk serves, hides and lists files, and writes none", "[preview]") {
  const std::string folder = PROJECT_FOLDER "/examples/outpost";
  const auto files = owned(mapgraft_files_over_disk(), mapgraft_files_free);
  const std::string map = draw({"."});
  REQUIRE(mapgraft_files_add(files.get(), (folder + "/new/a.dmm").c_str(), map.data(),
                             map.size()) == 0);
  REQUIRE(mapgraft_files_hide(files.get(), (folder + "/modules/../outpost.dmm").c_str()) == 0);
  const std::string found =
      Answer(mapgraft_find_maps(files.get(), folder.c_str(), R"({"all": true})")).text;
  CHECK_THAT(found, has("/new/a.dmm") && has("/modules/fuel.dmm") && !has("outpost.dmm"));
  CHECK(file_text(folder + "/new/a.dmm").empty());
  CHECK(mapgraft_files_hide(owned(mapgraft_files_new(), mapgraft_files_free).get(), "a") == -1);
}

TEST_CASE("A minimap has a tag for each area and site of its roll", "[preview]") {
  Project project(
      {{"map.dmm",
        draw({"####", "#i.d", "#..#"},
             {{'i', "/obj/i"}, {'#', "/turf/wall"}, {'d', "/obj/machinery/door,/area/dock"}})},
       {"pool.dmm", pool_of({""})},
       {"a.lvl", "{\"origin\": [0, 1, 0]}\n-LEVEL-\n#X<x:1>\n M"}});
  project.config(insertion());
  CHECK(Answer(mapgraft_tags_from_map(project.files(), "map.dmm", nullptr)).text ==
        "####\n#<x:site/2.2.1?@|.>.<x:/area/dock?@|+>\n#<x:/area/hall?@|.>.#\n");
  const std::string level = Answer(mapgraft_tags_from_map(project.files(), "a.lvl", nullptr)).text;
  const auto tags = owned(mapgraft_tags_parse(level.data(), level.size()), mapgraft_tags_free);
  CHECK(Answer(mapgraft_tags_render(tags.get(), "origin")).text == "#X<x:1>\n@M\n");
  CHECK_THAT(Answer(mapgraft_preview(project.files(), "a.lvl", nullptr)).text, has("levelCorner"));
  CHECK_THAT(Answer(mapgraft_preview(project.files(), "a.lvl", R"({"format": "svg"})")).text,
             has(">X</text>") && has(">&#60;</text>"));
}

}  // namespace mapgraft::test
