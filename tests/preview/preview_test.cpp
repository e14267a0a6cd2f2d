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

TEST_CASE("Any project that can be read can be previewed, faults and all", "[preview]") {
  Dice dice(7);
  for (int round = 0; round < 150; ++round) {
    const Project project = random_project(below_by(dice), Scope::everything);
    const Answer page(mapgraft_preview(project.files(), "map.dmm",
                                       round % 3 == 0 ? R"({"format": "svg"})" : nullptr));
    CAPTURE(project.texts.at("map.jsonc"), page.error);
    CHECK((page.ok || contains(page.error, "while reading")));
  }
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
