#include "support/tests.hpp"

namespace mapgraft::test {

TEST_CASE("Fill is solid, and Room is hollow", "[ops]") {
  const std::vector<std::string> rows = {"...", "...", "...", "",    "...", "...",
                                         "...", "",    "...", "...", "..."};
  Project project({{"map.dmm", draw(rows)}});
  const auto walls = [&](const std::string& keys) {
    const Answer answer =
        project.config(R"({"from": [3, 3], "with": "/turf/wall", )" + keys + "}").run();
    int count = 0;
    answer.map().grid.box().for_each(
        [&](Coord at) { count += answer.cell(at.x, at.y, at.z) == "/turf/wall,/area/hall"; });
    return count;
  };
  CHECK(walls(R"("type": "Fill", "to": [1, 1])") == 9);
  CHECK(walls(R"("type": "Room", "to": [1, 1, 3])") == 26);
  CHECK(walls(R"("type": "Room", "to": [1, 1], "inside": ["/obj/a{dir = 4}", "/area/in"])") == 8);
  CHECK(project.run().cell(2, 2) == "/obj/a{dir = 4},/turf/floor,/area/in");
  CHECK_THAT(project.config(R"({"type": "Fill", "from": [1, 1], "to": [4, 1], "with": "/obj/a"})")
                 .run()
                 .error,
             has("off the east edge"));
  CHECK_THAT(
      project.config(R"({"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/a),(/obj/b"})")
          .run()
          .error,
      has("in the atoms"));
}

TEST_CASE("Replace swaps and deletes, by path, area and box", "[ops]") {
  Project project({{"map.dmm", draw({"abc"}, {{'a', "/obj/a{dir = 4; n = 1}"},
                                              {'b', "/obj/a/sub"},
                                              {'c', "/obj/a,/area/other"}})}});
  const auto row = [&](const std::string& keys) {
    const Answer answer =
        project.config(R"({"type": "Replace", "path": "/obj/a", )" + keys + "}").run();
    std::string text;
    for (int x = 1; answer.ok && x <= 3; ++x) {
      text += answer.cell(x, 1).substr(0, answer.cell(x, 1).find("/turf")) + "|";
    }
    return text + answer.error;
  };
  CHECK(row(R"("with": "/obj/z{n = 2}")") == "/obj/z{dir = 4; n = 2},|/obj/a/sub,|/obj/z{n = 2},|");
  CHECK(row(R"("with": "/obj/z", "keep_vars": false, "subtypes": true, "area": "/area/hall")") ==
        "/obj/z,|/obj/z,|/obj/a,|");
  CHECK(row(R"("with": null, "subtypes": true, "from": [2, 1], "to": [3, 1])") ==
        "/obj/a{dir = 4; n = 1},|||");
  CHECK_THAT(row(R"("with": "/turf/z")"), has("must be one object"));

  project.add("map.dmm",
              draw(std::vector<std::string>(100, std::string(100, 'a')), {{'a', "/obj/a"}}));
  const Json counts =
      project
          .config(
              R"({"type": "Replace", "path": "/obj/a", "with": [null, {"atom": "/obj/z", "weight": 3}]})")
          .run()
          .report /
      "choices" / 0 / "outcome" / "replaced";
  CHECK(chi_squared({{"gone", std::stoi((counts / 0).text)}, {"z", std::stoi((counts / 1).text)}},
                    {{"gone", 0.25}, {"z", 0.75}}, 10'000) < 10.83);
}

TEST_CASE("The turn comes last, wherever it stands", "[ops]") {
  Project project({{"map.dmm", draw({"i.."}, {{'i', "/obj/i"}})}, {"pool.dmm", pool_of({"", ""})}});
  project.config(R"({"type": "RandomOrientation", "angles": [90, 270]},)" +
                 insertion(R"("submap_size_x": 2)"));
  const Answer answer = project.run(R"("pick": {"1": 90, "2": 1})");
  CHECK(answer.chosen("site") == "[1,1,1]");
  CHECK(answer.cell(1, 2) == "/obj/x,/obj/v2{dir = 8},/turf/floor{dir = 8},/area/hall");
  CHECK_THAT(project.run(R"("pick": {"1": 180})").error, has("the angle must be one of 90, 270"));
}

TEST_CASE("A Replace finds what operations have brought since the last one", "[ops]") {
  Project project({{"map.dmm", draw({"a."}, {{'a', R"(/obj/sign{name = "/obj/b"})"}})}});
  const std::string replace =
      R"({"type": "Replace", "path": "/obj/b", "subtypes": true, "with": "/obj/c"})";
  const Answer answer =
      project
          .config(
              replace +
              R"(, {"type": "Fill", "from": [2, 1], "to": [2, 1], "with": "/obj/b/big,/obj/big"},)" +
              replace)
          .run();
  CHECK(answer.cell(1, 1) == R"(/obj/sign{name = "/obj/b"},/turf/floor,/area/hall)");
  CHECK(answer.cell(2, 1) == "/obj/c,/obj/big,/turf/floor,/area/hall");
}

}  // namespace mapgraft::test
