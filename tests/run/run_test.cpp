#include "base/json_writer.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

Project three_sites() {
  return Project({{"map.dmm", draw({"iiij"}, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
                  {"pool.dmm", pool_of({"name = \"a\"", "name = \"b\"", "name = \"c\"", ""})}});
}

}  // namespace

TEST_CASE("A seed is text, and is drawn and reported when absent", "[run]") {
  Project project = three_sites().config(insertion());
  CHECK(project.run(R"("seed": 42)").report_text == project.run(R"("seed": "42")").report_text);
  const Answer drawn = project.run("");
  REQUIRE(drawn.ok);
  CHECK(project.run("\"seed\": " + dump(drawn.report / "seed")).text == drawn.text);
  CHECK((project.run(R"("seed": null)").report / "seed").text != (drawn.report / "seed").text);

  project.add("other.dmm", project.texts["map.dmm"]);
  int in_step = 0;
  for (int seed = 0; seed < 50; ++seed) {
    const Answer other =
        project.run(fmt::format(R"("seed": {}, "config": "map.jsonc")", seed), "other.dmm");
    REQUIRE(other.chosen("site") == drawn.chosen("site"));
    in_step += project.roll(seed).chosen() == other.chosen();
  }
  CHECK(in_step < 5);
}

TEST_CASE("A backslash in a served map's path is a separator", "[run]") {
  Project project = three_sites();
  project.add("in\\map.dmm", project.texts["map.dmm"])
      .add("in\\map.jsonc", "[" + insertion() + "]")
      .add("in\\pool.dmm", pool_of({"name = \"own\""}));
  CHECK(project.run("", "in\\map.dmm").chosen() == "own own own");
}

TEST_CASE("Bad options are refused by name", "[run]") {
  const std::pair<std::string, std::string> cases[] = {
      {R"("sed": 1)", "did you mean \"seed\"?"},
      {R"("seed": 1.5)", "text or a whole number"},
      {R"("dialect": "goon")", "not a known dialect"},
      {"seed", "expected a key"},
      {R"("values": {"a": [1]})", "a whole number, true, false or text"},
      {R"("pick": {"1@2": 1})", "names no site"},
      {R"("root": "")", "a folder"}};
  for (const auto& [options, error] : cases) {
    const Answer answer = three_sites().run(options);
    CHECK_THAT(answer.error, has(error));
    CHECK((answer.report / "error" / "code").text == "argument");
  }
  CHECK_THAT(three_sites()
                 .add("in/map.dmm", draw({"."}))
                 .add("in/map.jsonc", "[" + insertion(R"("submaps_dmm": "../pool.dmm")") + "]")
                 .run(R"("root": "in")", "in/map.dmm")
                 .error,
             has("outside the root"));
}

TEST_CASE("pick forces a variant by name or number, or none", "[run]") {
  Project project = three_sites().config(insertion(R"("id": "row", "chance": 1)"));
  CHECK(project.run(R"("pick": {"row": "b"})").chosen() == "b b b");
  CHECK(project.run(R"("pick": {"1": 3, "row@2,1,1": "none", "row@3,1": 4})").chosen() ==
        "c none 4");
  CHECK_THAT(project.run(R"("pick": {"rwo": 1})").error, has("there is no operation \"rwo\""));
  CHECK_THAT(project.run(R"("pick": {"row": 5})").error, has("there is no variant \"5\""));
  CHECK_THAT(project.run(R"("pick": {"row@4,1,1": 1})").error,
             has("does not have the site (4,1,1)"));

  project.config(insertion(R"("submaps_can_repeat": false)"));
  for (int seed = 0; seed < 30; ++seed) {
    const std::string chosen =
        project.run(fmt::format(R"("seed": {}, "pick": {{"1": "a", "1@3,1,1": "b"}})", seed))
            .chosen();
    CHECK((chosen == "a c b" || chosen == "a 4 b"));
  }
  CHECK_THAT(project.run(R"("pick": {"1@1,1,1": "a", "1@2,1,1": "a"})").error,
             has("is used already"));
  project.config(R"({"type": "RepeatManipulations", "times": 2, "what": [)" +
                 insertion(R"("marker_insert": "/obj/j")") + "]}");
  CHECK(project.run(R"("pick": {"1/1": "a", "1#2/1": "b"})").chosen() == "a b");
  CHECK(project.run(R"("pick": {"1": "none"})").chosen("skipped") == "pick");
  CHECK_THAT(project.run(R"("pick": {"1": "a"})").error, has("it takes \"run\" or \"none\""));
}

TEST_CASE("A pick by position reaches into an operation that has an id", "[run]") {
  Project project =
      three_sites().config(R"({"type": "RepeatManipulations", "id": "out", "times": 2, "what": [)" +
                           insertion(R"("id": "in", "marker_insert": "/obj/j")") + "]}");
  for (const char* name : {"1/1", "1/in", "out/1", "out/in", "in"}) {
    const Answer answer = project.run(fmt::format(R"("pick": {{"{}": "c", "1#2/1": "a"}})", name));
    CHECK(answer.chosen() + answer.warnings() == "c a[]");
  }
}

TEST_CASE("A pick for an outer id leaves alone its namesake in a nested config", "[run]") {
  Project project(
      {{"map.dmm", draw({"i"}, {{'i', "/obj/i"}})},
       {"pool.dmm", pool_of({"name = \"a\""})},
       {"pool.jsonc", R"([{"type": "Place", "id": "room", "submaps_dmm": "b.dmm", "at": [1, 1]}])"},
       {"b.dmm", draw({"."})}});
  CHECK(project.config(insertion(R"("id": "room", "nested": true)"))
            .run(R"("pick": {"room": "a"})")
            .chosen() == "a b");
}

TEST_CASE("A replay brings the config that its run was given", "[run]") {
  Project project = three_sites().config(insertion());
  project.add("sub/other.jsonc", "[" + insertion(R"("marker_insert": "/obj/j")") + "]");
  const Answer first = project.run(R"("config": "sub/other.jsonc")");
  const Answer again = project.run(R"("replay": )" + first.report_text);
  CHECK(again.error + again.text == first.text);
  CHECK(again.report_text == first.report_text);
}

TEST_CASE("The option rules names the rules file, and a replay brings it", "[run]") {
  Project project = three_sites().config(insertion());
  project.add("mapgraft.jsonc", "broken").add("in/own.jsonc", R"({"dialect": "aurora"})");
  const Answer first = project.run(R"("rules": "in/own.jsonc")");
  CHECK((first.report / "dialect").text + " " + (first.report / "rules").text ==
        "aurora in/own.jsonc");
  CHECK(project.run(R"("replay": )" + first.report_text).report_text == first.report_text);
  CHECK(project.run(R"("rules": "gone.jsonc")").error == "gone.jsonc: there is no such file");
  CHECK_THAT(project.config(insertion(R"("submap_size_y": 2)"))
                 .check(R"("rules": "in/own.jsonc")")
                 .found("command"),
             has("--rules in/own.jsonc"));
}

TEST_CASE("Every command reads the rules of a map that has no config", "[run]") {
  Project project({{"map.dmm", draw({"#."}, {{'#', "/turf/bulkhead"}})}});
  const std::string stored = project.run().report_text;
  project.add("mapgraft.jsonc", R"({"types": {"/turf/bulkhead": {"is": "wall"}}})");
  const auto svg = [&] {
    return Answer(mapgraft_preview(project.files(), "map.dmm", R"({"format": "svg"})"));
  };
  const auto minimap = [&] {
    return Answer(mapgraft_tags_from_map(project.files(), "map.dmm", nullptr));
  };
  CHECK_THAT(svg().text, has("class=\"wall\""));
  CHECK(minimap().text.starts_with("#"));
  CHECK(project.run(R"("replay": )" + stored).warnings() == "[]");

  // Nothing is rolled, so bad rules must not stop the map from loading.
  project.add("mapgraft.jsonc", R"({"types": 1})");
  for (const Answer& answer : {project.run(), svg(), minimap()}) {
    CHECK(answer.ok);
    CHECK_THAT(answer.warnings(),
               has("mapgraft.jsonc:1:2: ") && has("the built-in rules are used"));
  }
  CHECK(project.check().found("severity") == "warning");
  CHECK_FALSE(project.config("").run().ok);
}

TEST_CASE("A folder's nested pools are found by the reader of configs", "[run]") {
  const std::string fill = R"({"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/a")";
  Project project = three_sites().add("pool.jsonc", "[" + fill + "}]");
  const auto found = [&] { return Answer(mapgraft_find(project.files(), ".")).text; };
  for (const std::string& before : {fill + R"(, "what": "a note"})", fill + R"(, "nested": 1})",
                                    std::string(R"({"type": "Flil"})")}) {
    project.config(before + "," + insertion(R"("nested": true)"));
    CHECK(found() == "./map.dmm\n");
  }
  project.config(fill + R"(, "what": [)" + insertion(R"("nested": true)") + "]}");
  CHECK(found() == "./map.dmm\n./pool.dmm\n");
}

TEST_CASE("A replay gives the same bytes, whatever the seed", "[run]") {
  Dice dice(5);
  int replayed = 0;
  for (int round = 0; round < 600; ++round) {
    const Project project = random_project(below_by(dice), Scope::everything);
    const Answer first =
        project.run(fmt::format(R"("seed": {}, "dialect": "{}", "values": {{"n": 4}})", round,
                                round % 4 == 0 ? "aurora" : "paradise"));
    CAPTURE(project.texts.at("map.jsonc"), first.report_text);
    CHECK(project.run(R"("replay": )" + first.report_text).ok == first.ok);
    if (!first.ok) continue;
    ++replayed;
    const Answer again = project.run(R"("seed": "other", "replay": )" + first.report_text);
    REQUIRE(again.error + again.text == first.text);
    CHECK(dump(again.report / "choices") == dump(first.report / "choices"));
    CHECK_FALSE(contains(first.text, "#turn"));
  }
  CHECK(replayed > 200);
}

TEST_CASE("A replay says what no longer fits", "[run]") {
  Project project = three_sites().config(insertion());
  project.add("roll.json", project.run(R"("pick": {"1": "b"})").report_text);
  const auto replay = [&] { return project.run(R"("replay": "roll.json")"); };
  project.add("pool.dmm", replaced(project.texts["pool.dmm"], "\n", "\r\n"));
  CHECK(replay().warnings() == "[]");
  project.add("pool.dmm", pool_of({"name = \"b\"", "name = \"a\""}));
  CHECK(replay().chosen("from") == "[1,1,1] [1,1,1] [1,1,1]");
  CHECK_THAT(replay().warnings(), has("pool.dmm: this file has changed"));
  project.add("map.dmm", draw({"ii.i"}, {{'i', "/obj/i"}}));
  CHECK_THAT(replay().error, has("the report has no choice for the site (4,1,1) of operation 1"));
  project.add("map.dmm", draw({"ii.."}, {{'i', "/obj/i"}}));
  CHECK_THAT(replay().error, has("has a choice for the site (3,1,1)"));
  project.add("pool.dmm", pool_of({"name = \"a\""}));
  CHECK_THAT(replay().error, has("the replay no longer fits: there is no variant \"b\""));
  project.add("pool.dmm", pool_of({""}))
      .add("roll.json", project.run().report_text)
      .add("pool.dmm", draw({".x"}, {{'x', "/obj/x"}}));
  CHECK_THAT(replay().error, has("pool.dmm has changed") && has("known only by its place"));
  project.add("roll.json", R"({"format": 2})");
  CHECK_THAT(replay().error, has("from a later mapgraft"));
}

TEST_CASE("Adding an operation leaves alone the rolls of those with an id", "[run]") {
  const std::string named = insertion(R"("id": "row", "chance": 70, "rotate": true)");
  const std::string added = insertion(R"("marker_insert": "/obj/j")");
  const auto repeat = [](const std::string& what) {
    return R"({"type": "RepeatManipulations", "times": 2, "what": [)" + what + "]}";
  };
  const auto rolls = [](const std::string& config, int seed) {
    std::string text;
    const Answer answer = three_sites().config(config).roll(seed);
    for (Json choice : (answer.report / "choices").items) {
      if (!(choice / "op").text.ends_with("row")) continue;
      choice.items.erase(choice.items.begin());
      text += dump(choice);
    }
    return text;
  };
  for (int seed = 0; seed < 50; ++seed) {
    CHECK(rolls(named, seed) == rolls(added + "," + named, seed));
    CHECK(rolls(repeat(named), seed) == rolls(added + "," + repeat(added + "," + named), seed));
  }
  CHECK(rolls(named, 1) != rolls(named, 2));
  CHECK(rolls(repeat(named), 1) != rolls(repeat(named), 2));
}

TEST_CASE("Options may be written as DM and mappers write them", "[run]") {
  Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i"}})},
                   {"pool.dmm", pool_of(std::vector<std::string>(50))}});
  project.config(insertion(R"("when": "@n > 3")"));
  const Answer first = project.run(R"("seed": 1, "values": {"@n": 4})");
  REQUIRE(first.ok);
  CHECK(first.chosen() != "none");
  CHECK(dump(project.run(R"("values": {"n": 1e+06})").report / "values") == R"({"n":1000000})");
  CHECK_THAT(project.run(R"("values": {"n": 0.5})").error, has("must be a whole number"));
  CHECK_THAT(project.run(R"("values": {"n": 1e+30})").error, has("must be a whole number"));
  CHECK(project.run(R"("replay": )" + JsonWriter().value(first.report_text).take()).text ==
        first.text);

  const auto minimap = [&](const std::string& objects) {
    const std::string options = R"({"seed": 1, "objects": )" + objects + "}";
    return Answer(mapgraft_tags_from_map(project.files(), "map.dmm", options.c_str()));
  };
  REQUIRE((minimap("1").ok && minimap("0").ok));
  CHECK(minimap("1").text == minimap("true").text);
  CHECK(minimap("0").text == minimap("false").text);
  CHECK(minimap("1").text != minimap("0").text);
  CHECK_FALSE(minimap("2").ok);
}

}  // namespace mapgraft::test
