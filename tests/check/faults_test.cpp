#include "roll/run/roller.hpp"
#include "support/brute_force.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

// Whether some roll fails, or nothing if there are too many to try.
std::optional<bool> brute_force(const Project& project, Dialect dialect) {
  MemoryFiles files;
  for (const auto& [path, text] : project.texts) files.add(path, text);
  Request request(files, "map.dmm", {});
  request.options.dialect = dialect;
  try {
    const mapgraft::Project loaded(request, Lines::skip);
    Roller roller(loaded);
    BruteForce odometer;
    for (int rolls = 0; rolls < 2000; ++rolls) {
      if (roller.roll(odometer, {}).error) return true;
      if (!odometer.next()) return false;
    }
    return std::nullopt;
  } catch (const Error&) {
    return true;
  }
}

// The faults' names. Each one's command is run, and must fail for that very cause.
std::string faults_of(const Project& project, const std::string& options = "") {
  std::vector<std::string> names;
  const Answer verdict = project.check(options);
  for (const Json& finding : (verdict.report / "findings").items) {
    if ((finding / "severity").text != "fault") continue;
    names.push_back((finding / "name").text);
    const std::string message = (finding / "message").text;
    CHECK_THAT(project.run(options_of((finding / "command").text)).error,
               has(message.substr(0, message.find('\n'))));
  }
  return joined(names, " ");
}

std::string basis_of(const Project& project) {
  return (project.check().report / "checked" / 0 / "basis").text;
}

}  // namespace

TEST_CASE("Each fault is found, and its near twin is clean", "[check]") {
  const auto project = [](const std::string& row, const std::string& pool,
                          const std::string& config) {
    return Project({{"map.dmm", draw({row}, {{'i', "/obj/i"}})}, {"pool.dmm", pool}})
        .config(config);
  };
  const std::string two = pool_of({"", ""});
  const std::string once = insertion(R"("submaps_can_repeat": false, "chance": 5)");
  CHECK(faults_of(project("iii", two, once)) == "pool");
  CHECK(faults_of(project("ii.", two, once)).empty());
  CHECK(faults_of(project("ii", pool_of({"singleton_id = 1", "singleton_id = 1"}), insertion())) ==
        "pool");
  CHECK(faults_of(project("ii", pool_of({"singleton_id = 1", "singleton_id = 2"}), insertion()))
            .empty());
  const std::string wide = insertion(R"("submap_size_x": 2, "chance": 1)");
  CHECK(faults_of(project(".i", draw({"x."}, {{'x', "/obj/x"}}), wide)) == "bounds");
  CHECK(faults_of(project("i.", draw({"x.x"}, {{'x', "/obj/x"}}), wide)) == "bounds");
  CHECK(faults_of(project("i.", draw({"x.x."}, {{'x', "/obj/x"}}), wide)).empty());
  CHECK(faults_of(project("i", replaced(two, "v2,/turf/template_noop", "v2"), insertion())) ==
        "tile");
  CHECK(faults_of(project("i",
                          replaced(two, "v2,/turf/template_noop,/area/template_noop", "v2,/turf"),
                          insertion())) == "tile");
  CHECK(faults_of(project("i", two, insertion(R"("submaps_dmm": "gone.dmm")"))) == "file");
  CHECK(faults_of(project("i", two, insertion(R"("when": "10 / @n > 1")"))) == "config");
  CHECK(faults_of(project("i", two, insertion(R"("when": "10 / @n > 1")")), R"("values": {"n": 2})")
            .empty());
  CHECK(
      faults_of(project(
          "i", two,
          R"({"type": "Fill", "from": [1, 1], "to": [2, 1], "with": "/obj/a", "when": "@n == 77"})")) ==
      "bounds");
  CHECK(faults_of(project("i", two, insertion(R"("submap_size_y": 2, "when": "@n / 10 >= 4")"))) ==
        "bounds bounds");
  CHECK(basis_of(project("i", two, insertion(R"("marker_insert": "/obj/i/directional/west")"))) ==
        "sampled");
  CHECK(basis_of(
            project("i", two, insertion(R"("marker_insert": "/obj/i/directional/northeast")"))) ==
        "sampled");
  CHECK(faults_of(project("i", two, insertion())).empty());
}

TEST_CASE("A fault in one variant of 200, behind a nested submap, is found every time", "[check]") {
  for (int broken = 1; broken <= 200; broken += 11) {
    const std::string name = fmt::format("/obj/v{},", broken);
    Project project(
        {{"map.dmm", draw({"i"}, {{'i', "/obj/i"}})},
         {"pool.dmm", replaced(pool_of(std::vector<std::string>(50)), "/obj/v37", "/obj/j")},
         {"inner.dmm",
          replaced(pool_of(std::vector<std::string>(200)), name + "/turf/template_noop,", name)}});
    const std::string inner = insertion(R"("submaps_dmm": "inner.dmm", "marker_insert": "/obj/j")");
    project.config(insertion() + "," + inner)
        .add("mapgraft.jsonc", R"({"warnings": {"run-warning": false}})");
    CHECK(faults_of(project) == "tile");
    CHECK(project.check().found("command") ==
          fmt::format("mapgraft run map.dmm --seed 1 --pick 1@1,1,1=37 --pick 2@1,1,1={}", broken));
    CHECK(project.check().found("line") + project.check().found("at") ==
          fmt::format("{}[1,1,1]", broken));
    CHECK(faults_of(project.config(insertion(R"("nested": true)"))
                        .add("pool.jsonc", "[" + inner + "]")) == "tile");
  }
}

TEST_CASE("Twenty sites of five variants are proved with a hundred placements and one roll",
          "[check]") {
  Project project({{"map.dmm", draw({std::string(20, 'i') + "jk"},
                                    {{'i', "/obj/i"}, {'j', "/obj/j"}, {'k', "/obj/k"}})},
                   {"pool.dmm", pool_of({"", "", "", "", ""})},
                   {"ab.dmm", pool_of({"singleton_id = 1", "singleton_id = 2"})},
                   {"a.dmm", pool_of({"singleton_id = 1"})}});
  CHECK_THAT(dump(project.config(insertion()).check().report / "checked" / 0),
             has(R"({"path":"map.dmm","basis":"proved","placements":100,"rolls":1,)"));
  project.config(insertion() + "," +
                 insertion(R"("submaps_dmm": "ab.dmm", "marker_insert": "/obj/j")") + "," +
                 insertion(R"("submaps_dmm": "a.dmm", "marker_insert": "/obj/k")"));
  CHECK(faults_of(project) + basis_of(project) == "proved");
  project.config(R"({"type": "Replace", "path": "/obj/j", "with": [null, "/obj/i"]},)" +
                 insertion());
  CHECK(faults_of(project) + basis_of(project) == "sampled");
}

TEST_CASE("A site that a nested config adds after its turn is not proved safe", "[check]") {
  Project project({{"map.dmm", draw({"...", "...", "..."})},
                   {"room.dmm", draw({"..", ".."})},
                   {"pool.dmm", draw({"...", "...", "x.."}, {{'x', "/obj/x"}})}});
  project.config(R"({"type": "Place", "submaps_dmm": "room.dmm", "at": [1, 1], "nested": true},)" +
                 insertion(R"("submap_size_x": 3, "submap_size_y": 3)"));
  for (int id = 0; id < 8; ++id) {
    project.add("room.jsonc",
                fmt::format(R"([{{"type": "RandomOrientation", "id": "t{}", "angles": [0, 90]}},
        {{"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/i"}}])",
                            id));
    CHECK(faults_of(project) == "bounds");
  }
}

TEST_CASE("A fault behind whens of many names is found", "[check]") {
  Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i"}})}, {"pool.dmm", pool_of({""})}});
  const auto fill = [](const char* when, int x) {
    return fmt::format(
        R"({{"type": "Fill", "from": [1, 1], "to": [{}, 1], "with": "/obj/a", "when": "{}"}})", x,
        when);
  };
  const char* const holiday = "@month == 12 and @day == 25 and @players >= 40";
  CHECK(faults_of(project.config(fill(holiday, 2))) == "bounds");
  CHECK(faults_of(project.config(fill(holiday, 1))).empty());
  CHECK(faults_of(project.config(
            fill("not (@a != 5 or not @b > 6) and @b < 8 and @c == 9 and @d", 2))) == "bounds");
  CHECK(
      faults_of(project.config(
          fill("@month == 3 and @day == 4", 1) +
          R"(, {"type": "RepeatManipulations", "times": 1, "when": "@x == 7 and @y == 8", "what": [)" +
          fill(holiday, 2) + "]}")) == "bounds");
}

TEST_CASE("A when that may be true is tried as true", "[check]") {
  Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i"}})}});
  const auto faults_when = [&](const char* when) {
    return faults_of(project.config(fmt::format(
        R"({{"type": "Fill", "from": [1, 1], "to": [2, 1], "with": "/obj/a", "when": "{}"}})",
        when)));
  };
  for (const char* when :
       {"@p * 3 > 100 and @p * 3 < 104", "@p / 7 == 123456", "0 - @p * 2 == 9000",
        "@p - @p / 7 * 7 == 5 and @p > 20", "@a + @b == 50 and @a - @b == 10",
        "@a * @b == 391 and @a > 1 and @b > 1"}) {
    CAPTURE(when);
    CHECK(faults_when(when) == "bounds");
  }
  CHECK(faults_when("@p * 2 == 51").empty());
  CHECK(faults_when("1D1000 == 1000 and 1D20 == 20") == "bounds");
  CHECK(faults_when("2D6 == 13").empty());
}

TEST_CASE("The limits on a run's work are part of the proof", "[check]") {
  const auto with = [](const std::string& row, int times) {
    return Project({{"map.dmm", draw({row}, {{'i', "/obj/i"}})},
                    {"calm.dmm", draw({"."})},
                    {"busy.dmm", draw({"."})},
                    {"busy.jsonc",
                     fmt::format(R"([{{"type": "RepeatManipulations", "times": {}, "what": []}}])",
                                 times)}})
        .config(
            R"({"type": "SubmapExtractInsert", "submaps_dmm": ["calm.dmm", "busy.dmm"], "nested": true,
                    "marker_insert": "/obj/i", "variants": {"calm": {"weight": 1000}}})");
  };
  CHECK(faults_of(with("iii", 40'000)) == "limit");
  CHECK(faults_of(with("ii", 40'000)) + basis_of(with("ii", 40'000)) == "proved");
}

TEST_CASE("Pools nested three deep are checked once each, and hide no later fault", "[check]") {
  const auto pool = [](const char* inner) {
    return draw({std::string(20, 'x')}, {{'x', fmt::format("/obj/x,{}", inner)}});
  };
  const auto at = [](const char* marker, const char* file) {
    return insertion(fmt::format(
        R"("marker_insert": "{}", "submaps_dmm": "{}", "nested": {}, "rotate": true, "mirror": true)",
        marker, file, file[0] != 'c'));
  };
  Project project(
      {{"map.dmm", draw({"i.i.i.i.i.l"}, {{'i', "/obj/i"}, {'l', "/obj/l"}})},
       {"a.dmm", pool("/obj/j")},
       {"a.jsonc", "[" + at("/obj/j", "b.dmm") + "]"},
       {"b.dmm", pool("/obj/k")},
       {"b.jsonc", "[" + at("/obj/k", "c.dmm") + "]"},
       {"c.dmm", pool("/obj/pen")},
       {"pool.dmm", replaced(pool_of({"weight = 1000000", ""}), "v2,/turf/template_noop", "v2")}});
  const Answer sound = project.config(at("/obj/i", "a.dmm")).check();
  CHECK((sound.report / "checked" / 0 / "basis").text == "proved");
  CHECK((sound.report / "checked" / 0 / "placements").text == std::to_string((5 + 20 + 20) * 160));
  project.config(at("/obj/i", "a.dmm") + "," + insertion(R"("marker_insert": "/obj/l")"));
  CHECK(faults_of(project) + basis_of(project) == "tileproved");
}

TEST_CASE("An operation with too many placements hides no fault of the next", "[check]") {
  Project project(
      {{"map.dmm", draw({std::string(700, 'i') + "l"}, {{'i', "/obj/i"}, {'l', "/obj/l"}})},
       {"many.dmm", draw({std::string(100, 'x')}, {{'x', "/obj/x"}})},
       {"pool.dmm", replaced(pool_of({"weight = 1000000", ""}), "v2,/turf/template_noop", "v2")}});
  project.config(insertion(R"("submaps_dmm": "many.dmm", "rotate": true, "mirror": true)") + "," +
                 insertion(R"("marker_insert": "/obj/l")"));
  const Answer answer = project.check();
  CHECK((answer.report / "checked" / 0 / "basis").text == "sampled");
  CHECK_THAT(answer.found(), has("tile"));
}

TEST_CASE("Check gives each warning that a run gives, and each command that it prints works",
          "[check]") {
  Dice dice(14);
  int commands = 0;
  int warnings = 0;
  for (int round = 0; round < 450; ++round) {
    Project project = random_project(below_by(dice), Scope::everything);
    project.add("mapgraft.jsonc", R"({"stations": ["*"]})");
    CAPTURE(round, project.texts.at("map.jsonc"));
    const Answer verdict = project.check();
    REQUIRE(verdict.ok);
    for (const Json& finding : (verdict.report / "findings").items) {
      if (!(finding / "command").is(Json::Kind::text)) continue;
      ++commands;
      CAPTURE(dump(finding));
      REQUIRE(project.run(options_of((finding / "command").text)).ok ==
              ((finding / "severity").text != "fault"));
    }
    for (int seed = 1; seed <= 3; ++seed) {
      const Answer roll = project.roll(seed);
      for (const Json& warning : (roll.report / "warnings").items) {
        if (!roll.ok) continue;
        ++warnings;
        const size_t place = warning.text.find("warning: ");
        REQUIRE_THAT(
            verdict.text,
            has(warning.text.substr(place == nowhere ? warning.text.find(": ") + 2 : place + 9)));
      }
    }
  }
  CHECK(commands > 200);
  CHECK(warnings > 10);
}

TEST_CASE("A folder's check leaves a nested config to the map that applies it", "[check]") {
  const std::string once = insertion(
      R"("submaps_dmm": "loot.dmm", "marker_insert": "/obj/j", "submaps_can_repeat": false)");
  Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i"}})},
                   {"pool.dmm", draw({"xx"}, {{'x', "/obj/x,/obj/j"}})},
                   {"pool.jsonc", "[" + once + "]"},
                   {"loot.dmm", pool_of({""})}});
  CHECK(project.config(insertion(R"("nested": true)")).check("", ".").found().empty());
  for (const char* name : {"map.dmm", "map.jsonc", "pool.dmm"}) {
    project.add(std::string("in/") + name, project.texts[name]);
  }
  project.add("in/pool.jsonc", replaced(project.texts["pool.jsonc"], "loot", "../loot"));
  CHECK(project.check("", "in").found().empty());
  CHECK_THAT(project.config(insertion()).check("", ".").found(), has("pool"));
  project.config(insertion(R"("nested": true)"))
      .add("pool.jsonc", "[" + insertion(R"("nested": true)") + "]");
  CHECK_THAT(project.check("", ".").text, has("nest each other"));
}

TEST_CASE("check finds a fault exactly when brute force finds a failure", "[check]") {
  Dice dice(6);
  std::map<bool, int> counts;
  for (int round = 0; round < 2000; ++round) {
    const Project project = random_project(below_by(dice), Scope::countable);
    const Dialect dialect = round % 4 == 0 ? Dialect::aurora : Dialect::paradise;
    const std::optional<bool> fails = brute_force(project, dialect);
    if (!fails) continue;
    ++counts[*fails];
    CAPTURE(round, project.texts.at("map.jsonc"));
    REQUIRE(faults_of(project, fmt::format(R"("dialect": "{}", "values": {{"tag": false}})",
                                           name_of(dialect)))
                .empty() != *fails);
  }
  CHECK(counts[true] > 300);
  CHECK(counts[false] > 300);
}

}  // namespace mapgraft::test
