#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

class OpenLevel {
 public:
  explicit OpenLevel(const std::string& text = "-LEVEL-\n")
      : level_(mapgraft_level_parse(text.data(), text.size()), mapgraft_level_free),
        error(mapgraft_last_error()) {}

  // Commands parted by ";", and what the last of them said.
  std::string edit(const std::string& commands) {
    std::string said;
    for (const std::string_view command : split(commands, ';')) {
      const Answer answer(mapgraft_level_edit(get(), std::string(command).c_str()));
      said = answer.text + answer.error;
    }
    return said;
  }
  std::string cells() { return replaced(Answer(mapgraft_level_cells(get())).text, "\t", " "); }
  std::string text() { return Answer(mapgraft_level_write(get())).text; }
  mapgraft_level* get() { return level_.get(); }

 private:
  std::shared_ptr<mapgraft_level> level_;

 public:
  std::string error;
};

const std::string small_level =
    "{\"origin\": [1, 2.5, 3], \"next_level\": \"b\",\n \"pointlights\": [[0, 0, 0.1]], \"music\": "
    "{\"gain\": 1.50}}\n-LEVEL-\n\n M#\n-Z-\n\n L\n  X\n";

}  // namespace

TEST_CASE("A level is read, queried and saved", "[level]") {
  OpenLevel level(small_level);
  CHECK(level.cells() == "1 1 0 M\n1 1 1 L\n2 1 0 #\n2 2 1 X\n");
  CHECK(mapgraft_level_cube(level.get(), 2, 2, 1) == 'X');
  CHECK(mapgraft_level_traits(level.get(), 0, 0, 0) == 0);
  CHECK(mapgraft_level_traits(level.get(), 1, 1, 0) == MAPGRAFT_CUBE_SOLID);
  CHECK(mapgraft_level_traits(level.get(), 2, 1, 0) ==
        (MAPGRAFT_CUBE_SOLID | MAPGRAFT_CUBE_TAKES_PORTAL));
  CHECK(mapgraft_level_traits(level.get(), 1, 1, 1) == (MAPGRAFT_CUBE_SOLID | MAPGRAFT_CUBE_KILLS));
  CHECK(mapgraft_level_traits(level.get(), 2, 2, 1) ==
        (MAPGRAFT_CUBE_SOLID | MAPGRAFT_CUBE_IS_EXIT));
  const std::string saved =
      "{\"origin\":[0,1.5,3],\"next_level\":\"b\",\"pointlights\":[[-1,-1,0.1]],\"music\":{"
      "\"gain\":1.50}}\n-LEVEL-\nM#\n\n-Z-\nL\n X\n";
  CHECK(level.text() == saved);
  CHECK(OpenLevel(saved).text() == saved);
  for (const std::string& form : as_editors_save(small_level)) {
    CHECK(OpenLevel(form).text() == saved);
  }
  CHECK_THAT(OpenLevel("{\"origin\": [-0.0, 1e-320, 0]}\n-LEVEL-\n#").text(), has("[0,1e-320,0]"));
  CHECK(OpenLevel("-LEVEL-\n\u0416#").cells() == "0 0 0 \u0416\n1 0 0 #\n");
  CHECK_THAT(OpenLevel().text(),
             has("{\"origin\":[0,0,2],\"next_level\":null,\"pointlights\":[]}"));
}

TEST_CASE("A bad level gets its line and cause", "[level]") {
  CHECK_THAT(OpenLevel("{}\n###\n").error, has("level:2:4: there is no -LEVEL- line"));
  CHECK_THAT(OpenLevel("{\n\"origin\": [1, 2]}\n-LEVEL-\n").error,
             has("level:2:1: \"origin\" must be [x, y, z]"));
  CHECK_THAT(OpenLevel("{\n\"a\": }\n-LEVEL-\n").error, has("level:2:6: expected a value"));
  CHECK_THAT(OpenLevel("{}\n-LEVEL-\n#\t#").error, has("level:3:2: a tab"));
  CHECK_THAT(OpenLevel("{}\n-LEVEL-\n<<<<<<< a\n#\n=======\n>>>>>>> b\n").error,
             has("level:3:1: this is a merge-conflict marker"));
  OpenLevel slice_mark("-LEVEL-\n -Z-");
  CHECK_THAT(Answer(mapgraft_level_write(slice_mark.get())).error,
             has("would read as a new slice"));
}

TEST_CASE("Rectangles and rooms add the right number of cubes", "[level]") {
  const std::array<std::string, 4> cases[] = {{"0 0 0", "3 2 5", "5", "29"},
                                              {"0 0 0", "4 4 4", "15", "55"},
                                              {"2 1 3", "-2.5 4.4 -0.5", "14", "53"},
                                              {"1 1 1", "5 4 1.2", "11", "0"}};
  for (const auto& [cube, camera, rectangle, room] : cases) {
    OpenLevel level;
    CHECK(level.edit(fmt::format("place M {0};camera {1};look {0};rectangle", cube, camera)) ==
          "added " + rectangle + " cubes");
    CHECK(level.edit("undo;room") == "added " + room + " cubes");
  }
  CHECK_THAT(OpenLevel().edit("place # 0 0 0;camera 900000 900000 900000;room 0 0 0"),
             has("the limit is 32000000"));
  CHECK_THAT(OpenLevel().edit("place # 0 0 0;camera 9000 9000 0;rectangle 0 0 0"),
             has("too many cubes"));
}

TEST_CASE("The camera finds a cube and its face, and no edit overwrites a cube", "[level]") {
  OpenLevel level("-LEVEL-\nL  #");
  CHECK(level.edit("camera 1 0 0;look -x;fly 1;fly -1;strafe 0 -1;copy 4") == "added 3 cubes");
  CHECK(level.cells() == "0 0 0 L\n1 0 0 L\n2 0 0 L\n3 0 0 #\n4 0 0 L\n");
  CHECK(level.edit("undo;reset;look -z;copy;delete;delete;delete") ==
        "the camera looks at no cube");
  CHECK(level.edit("copy 2 3 0 0 -y;look +y;strafe 1 2;move 0 0 1") == "camera at -1 2 3");
  CHECK(level.cells() == "3 -2 0 #\n3 -1 0 #\n3 0 0 #\n");
  CHECK_THAT(level.edit("copy 10"), has("this command is written: copy [1..9"));
  CHECK_THAT(level.edit("rom"), has("did you mean \"room\"?"));
}

TEST_CASE("Any run of edits, undone, gives the first level again", "[level]") {
  Dice dice(8);
  int changed = 0;
  for (int round = 0; round < 100; ++round) {
    OpenLevel level(small_level);
    const std::string first = level.text();
    for (int step = 0; step < 30; ++step) {
      const auto point = [&] {
        return fmt::format("{} {} {}", dice.between(-4, 4), dice.between(-4, 4),
                           dice.between(-4, 4));
      };
      const std::string edits[] = {"copy 3", "delete", "rectangle",         "room", "light", "undo",
                                   "redo",   "next c", "place X " + point()};
      level.edit("camera " + point() + ";look 1 1 0;" + edits[dice.index(std::size(edits))]);
    }
    while (level.edit("redo") == "redone") continue;
    level.edit("reset");
    const std::string last = level.text();
    while (level.edit("undo") == "undone") continue;
    CHECK(level.text() == first);
    while (level.edit("redo") == "redone") continue;
    CHECK(level.text() == last);
    changed += last != first ? 1 : 0;
  }
  CHECK(changed > 90);
}

TEST_CASE("level check follows the chain", "[level]") {
  Project project({{"a.lvl", small_level},
                   {"b.lvl", "{\"origin\": [0.4, 0, 0], \"next_level\": \"c\"}\n-LEVEL-\n#"}});
  const auto check = [&](const char* path) {
    return Answer(mapgraft_level_check(project.files(), path, nullptr)).found();
  };
  CHECK(check("a.lvl") == "no-exit origin-in-cube next-level-missing");
  project.add("b.lvl", "{\"next_level\": \"a\"}\n-LEVEL-\nX");
  CHECK(check(".") == "level-loop");
  project.add("b.lvl", "{}\n-LEVEL-\nX");
  CHECK(check("a.lvl").empty());
  CHECK(check("gone.lvl") == "file");
}

TEST_CASE("A level goes to a map and back", "[level]") {
  const std::string text = "-LEVEL-\n#=MLX\n\"D r\n-Z-\n#\n";
  Project project(
      {{"a.lvl", text}, {"legend.json", R"({"D": "/obj/crate,/turf/sand", "#": "/turf/rock"})"}});
  for (const char* options : {"{}", R"({"legend": "legend.json"})"}) {
    const Answer map(mapgraft_level_convert(project.files(), "a.lvl", options));
    CHECK(map.cell(1, 2) ==
          (options[1] == '}' ? "/turf/simulated/wall,/area" : "/turf/rock,/area"));
    CHECK(OpenLevel(Answer(mapgraft_level_convert(project.add("a.dmm", map.text).files(), "a.dmm",
                                                  options))
                        .text)
              .cells() == OpenLevel(text).cells());
  }
  CHECK_THAT(Answer(mapgraft_level_convert(project.files(), "a.dmm", nullptr)).warnings(),
             has("no character for /turf/rock"));
  project.add("b.dmm",
              draw({"tx"}, {{'t', "/obj/t,/turf/simulated/floor"},
                            {'x', "/obj/effect/landmark{name = \"exit\"},/turf/open/floor"}}));
  CHECK_THAT(
      Answer(mapgraft_level_convert(project.files(), "b.dmm", R"({"legend": {"T": "/obj/t"}})"))
          .text,
      has("\nTX\n"));
}

}  // namespace mapgraft::test
