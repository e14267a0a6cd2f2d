// Counts, stale settings, levels and baselines.
#include "support/room.hpp"

namespace mapgraft::test {
namespace {

const Legend loot = {{'g', "/obj/item/gun/laser"},
                     {'c', "/obj/effect/landmark/start/cook"},
                     {'1', R"(/obj/effect/landmark/start{name = "Chef"})"},
                     {'2', R"(/obj/effect/landmark/start{name = "Clown"})"}};

Room breached() { return {{"___", "#W#", "#.#"}, {{2, 2}}, {{"W"}, {"."}}}; }

}  // namespace

TEST_CASE("Every roll keeps each kind of spawn point, and what the rules require", "[check]") {
  const auto lost = [](const std::string& row, const std::vector<std::pair<int, int>>& sites,
                       const std::string& rules = "{}") {
    Room room{{row}, sites, {{" "}, {" "}, {"."}}, loot};
    room.rules = rules;
    return room.warnings();
  };
  CHECK(lost("c....", {{1, 1}}) == "required-missing");
  CHECK(lost("c...c", {{1, 1}}).empty());
  CHECK(lost("c...c", {{1, 1}, {5, 1}}) == "required-missing");
  CHECK(lost("1...2", {{1, 1}}) == "required-missing");
  CHECK(lost("1...1", {{1, 1}}).empty());
  CHECK(lost("g....", {{1, 1}}).empty());
  CHECK(lost("g....", {{1, 1}}, R"({"required": ["/obj/item/gun"]})") == "required-missing");
  CHECK(lost("g...g", {{1, 1}}, R"({"required": ["/obj/item/gun"]})").empty());
  CHECK(lost(".....", {{1, 1}}, R"({"required": [{"type": "/obj/item/gun", "map": "map.dmm"}]})") ==
        "required-missing");
  CHECK(lost(".....", {{1, 1}}, R"({"required": ["/obj/item/gnu"]})") == "matches-nothing");
}

TEST_CASE("Loot is judged over all rolls, and the command gives the extreme one", "[check]") {
  Room room{{std::string(60, '.')}, {}, {{"."}, {"."}, {"."}, {"g"}}, loot};
  for (int x = 1; x < 60; x += 3) room.sites.emplace_back(x, 1);
  const auto with = [&](const std::string& range) {
    room.rules = R"({"loot": [{"type": "/obj/item/gun", )" + range + "}]}";
    return room.project();
  };
  CHECK(with(R"("max": 20)").check().found().empty());
  CHECK(with(R"("min": 1)").check().found() == "loot-range");
  const Answer answer = with(R"("max": 19)").check();
  CHECK_THAT(answer.found("message"), has("rolls have 0 to 20, and the rules ask for 0 to 19"));
  const Answer roll = room.project().run(options_of(answer.found("command")));
  for (const auto& [x, y] : room.sites) CHECK_THAT(roll.cell(x, y), has("/obj/item/gun"));
  CHECK_THAT(with(R"("min": 3, "max": 2)").check().text,
             has("mapgraft.jsonc:1:") && has("fault [config]"));

  // Here the extreme needs a different variant at each site.
  Project project({{"map.dmm", draw({"i..j"}, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
                   {"pool.dmm", draw({"gxx"}, {{'x', "/obj/x"}, {'g', "/obj/x,/obj/gun"}})},
                   {"other.dmm", draw({"xxg"}, {{'x', "/obj/x"}, {'g', "/obj/x,/obj/gun"}})},
                   {"mapgraft.jsonc", R"({"loot": [{"type": "/obj/gun", "max": 1}]})"}});
  project.config(insertion() + "," +
                 insertion(R"("submaps_dmm": "other.dmm", "marker_insert": "/obj/j")"));
  CHECK(project.check().found("command") ==
        "mapgraft run map.dmm --seed 1 --pick 1@1,1,1=1 --pick 2@4,1,1=3");
}

TEST_CASE("A site that is wiped out, and boxes that share only noop", "[check]") {
  const auto with = [](const std::string& first, bool is_first_first) {
    const std::string wide = insertion(R"("submap_size_x": 2)");
    const std::string small = insertion(R"("submaps_dmm": "small.dmm", "marker_insert": "/obj/j")");
    return Project({{"map.dmm", draw({"ij."}, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
                    {"pool.dmm", draw({first}, {{'x', "/obj/x"}, {'p', loose("/obj/pen")}})},
                    {"small.dmm", pool_of({""})}})
        .config(is_first_first ? wide + "," + small : small + "," + wide)
        .check()
        .found();
  };
  CHECK(with("x.", true) == "site-erased");
  CHECK(with("x.", false) == "sites-overlap");
  CHECK(with("xp", true) == "sites-overlap");
  CHECK(with("x ", true).empty());

  Project project(
      {{"map.dmm", draw({"ij."}, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
       {"pool.dmm", draw({"x.y "}, {{'x', R"(/obj/x{name = "big"})"}, {'y', "/obj/x"}})},
       {"small.dmm", pool_of({""})}});
  const std::string small = R"("submaps_dmm": "small.dmm", "marker_insert": "/obj/j")";
  project.config(insertion(R"("submap_size_x": 2, "variants": {"big": {"tags": ["big"]}})") + "," +
                 insertion(small + R"(, "when": "not @big")"));
  CHECK_FALSE(contains(project.check().found(), "site-erased"));
  project.config(R"({"type": "Fill", "from": [2, 1], "to": [2, 1], "with": "/turf/plating"},)" +
                 insertion(small));
  CHECK(project.check().found() == "site-erased");
}

TEST_CASE("A room that goes on past its box", "[check]") {
  const auto with = [](const Rows& pool, int width, int height) {
    return Project({{"map.dmm", draw({"....", "....", "....", "i..."}, {{'i', "/obj/i"}})},
                    {"pool.dmm", draw(pool, {{'x', "/obj/x"}, {'#', "/turf/border"}})}})
        .config(
            insertion(fmt::format(R"("submap_size_x": {}, "submap_size_y": {})", width, height)))
        .check()
        .found();
  };
  const Rows tall = {".. .. ", ".. .. ", "x. x. "};
  CHECK(with(tall, 3, 2) == "box-cuts-variant");
  CHECK(with(tall, 1, 3) == "box-cuts-variant");
  CHECK(with(tall, 2, 3).empty());
  CHECK(with({"#### ", "#..# ", "#x.# ", "#### "}, 2, 2).empty());
}

TEST_CASE("A room that has lost its marker, and two variants of one name", "[check]") {
  const auto with = [](const Rows& pool) {
    const Legend legend = {{'x', "/obj/x"},
                           {'a', R"(/obj/x{name = "a"})"},
                           {'i', "/obj/i"},
                           {'o', "/obj/other/extract"}};
    return Project({{"map.dmm", draw({"..", "i."}, legend)}, {"pool.dmm", draw(pool, legend)}})
        .config(insertion(R"("submap_size_x": 2, "submap_size_y": 2)"))
        .check();
  };
  CHECK(with({".. ..", "x. .."}).found() == "variant-unmarked");
  CHECK_THAT(with({".. ..", "x. .."}).text, has("at (4,1,1) of this file"));
  CHECK(with({".. ..", "x. i."}).found() == "variant-unmarked");
  CHECK(with({".. ..", "x. o."}).found().empty());
  CHECK(with({".. ...", "x. ..."}).found().empty());
  CHECK(with({".. ..", "a. a."}).found() == "variants-share-name");
  CHECK(with({".. ..", "a. x."}).found().empty());
}

TEST_CASE("A submap file that is checked by itself names its map", "[check]") {
  Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i"}})},
                   {"parts/pool.dmm", pool_of({""})},
                   {"parts/other.dmm", pool_of({""})}});
  project.config(insertion(R"("submaps_dmm": "parts/pool.dmm")"));
  CHECK(project.check("", "parts/pool.dmm").found() == "submap-alone");
  CHECK_THAT(project.check("", "parts/pool.dmm").text, has("check map.dmm, which uses them"));
  CHECK(project.check("", "parts/other.dmm").found().empty());
}

TEST_CASE("A Replace, a pattern or a waiver that fits nothing", "[check]") {
  Project project(
      {{"map.dmm", draw({"irk"}, {{'i', "/obj/i"}, {'r', "/obj/rack"}, {'k', "/area/kitchen"}})},
       {"pool.dmm", pool_of({"weight = 1000000", ""})}});
  const auto replace = [](const std::string& keys) {
    return R"({"type": "Replace", "with": null, )" + keys + "}";
  };
  for (const char* keys : {R"("path": "/obj/shelf")", R"("path": "/obj/rack", "area": "/area/bar")",
                           R"("path": "/obj/rack", "area": "/area/kitchen")",
                           R"("path": "/obj/rack", "from": [3, 1], "to": [3, 1])"}) {
    CHECK(project.config(replace(keys)).check().found() == "matches-nothing");
  }
  CHECK(project.config(replace(R"("path": "/obj/rack", "area": "/area/hall")"))
            .check()
            .found()
            .empty());
  const std::string rare = replace(R"("path": "/obj/v2")");
  CHECK(project.config(insertion() + "," + rare).check().found().empty());
  CHECK(project.config(rare + "," + insertion()).check().found() == "matches-nothing");

  Room room = breached();
  const auto waiving = [&](const char* name, const char* map) {
    room.rules = fmt::format(R"({{"waivers": [{{"warning": "{}", "map": "{}"}}]}})", name, map);
    return room.warnings();
  };
  CHECK(waiving("breach", "map.dmm").empty());
  CHECK(waiving("breach", "old/*") == "breach matches-nothing");
  CHECK(waiving("in-wall", "map.dmm") == "breach matches-nothing");
  CHECK(waiving("in-wall", "*.dmm") == "breach");
  CHECK(waiving("unknown-type", "map.dmm") == "breach");
}

TEST_CASE("Names that a when reads, and values that none reads", "[check]") {
  const auto with = [](const char* when, const char* rules = "{}",
                       const std::string& options = "") {
    return Project({{"map.dmm", draw({"i..j"}, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
                    {"pool.dmm", pool_of({R"(name = "mob")", ""})},
                    {"mapgraft.jsonc", rules}})
        .config(insertion(R"("variants": {"mob": {"tags": ["riot"]}})") + "," +
                insertion(fmt::format(R"("marker_insert": "/obj/j", "when": "{}")", when)))
        .check(options)
        .found();
  };
  CHECK(with("@riot").empty());
  CHECK(with("@riots") == "unknown-name");
  CHECK(with("@riots", R"({"values": ["riots"]})").empty());
  CHECK(with("@players > 3").empty());
  CHECK(with("@players > 3", R"({"values": ["crew"]})") == "unknown-name");
  CHECK(with("@players > 3", "{}", R"("values": {"player": 5})") == "unknown-name");
  CHECK(with("@players > 3", "{}", R"("values": {"players": 5})").empty());
  CHECK(with("@riot", "{}", R"("values": {"players": 5}, "one_of_many": true)").empty());
  CHECK(with("@riot == 'yes' and @players > 3") == "variant-never-picked");
  CHECK(with("@riot == 'yes' or @players > 3").empty());
  CHECK(with("@riot == true").empty());

  Project project({{"map.dmm", draw({"i..j"}, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
                   {"pool.dmm", pool_of({R"(name = "mob")", ""})}});
  project.config(
      insertion(R"("when": "@riot")") + "," +
      insertion(R"("marker_insert": "/obj/j", "variants": {"mob": {"tags": ["riot"]}})"));
  CHECK_THAT(project.check().found("message"), has("a tag that only a later operation sets"));
}

TEST_CASE("A bare name in a value", "[check]") {
  const auto with = [](const std::string& value) {
    return Project({{"map.dmm", draw({"p"}, {{'p', "/obj/pen{a = " + value + "}"}})}})
        .config("")
        .check()
        .found();
  };
  for (const char* value :
       {"NORTH", "TRUE", "list(ACCESS_BAR, 2)", "list(\"a\" = RED)", "1 | FLAG"}) {
    CAPTURE(value);
    CHECK(with(value) == "bare-name");
  }
  for (const char* value :
       {"null", "1e+006", "1.#INF", "\"NORTH\"", "'icons/a.dmi'", "/obj/item", "list(/obj/a = 2)",
        "list(key = \"B\", null)", "newlist(/obj/a)", "matrix(1,0,0,0,1,0)"}) {
    CAPTURE(value);
    CHECK(with(value).empty());
  }
}

TEST_CASE("Each warning has a level, and the summary says which rules applied", "[check]") {
  Room room = breached();
  const auto at = [&](const char* level, const std::string& options = "") {
    room.rules = fmt::format(R"({{"warnings": {{"breach": {}}}}})", level);
    return room.project().check(options);
  };
  CHECK(at("true").found("severity") + at(R"("warning")").found("severity") == "warningwarning");
  CHECK((at("false").found() + at(R"("off")").found()).empty());
  CHECK_THAT(at("false").text, has("rules switched off: breach"));
  const Answer error = at(R"("error")");
  CHECK(error.found("severity") + dump(error.report / "errors") + dump(error.report / "warnings") ==
        "error10");
  CHECK_THAT(at(R"("error")", R"("format": "github")").text, has("::error file=pool.dmm,"));
  CHECK_THAT(at(R"("loud")").text, has("fault [config]"));
  CHECK_THAT(error.text, has("rules applied: mistakes, play\n") &&
                             has("rules left out: station guidelines, since"));

  const auto is_station = [](const std::string& path) {
    return contains(Project().add(path, draw({"."})).check("", path.c_str()).text,
                    "rules applied: mistakes, station guidelines");
  };
  CHECK(is_station("_maps/map_files/cyberiad/cyberiad.dmm"));
  CHECK(is_station("_maps/map_files/Birdshot/birdshot.dmm"));
  CHECK_FALSE(is_station("_maps/map_files/generic/CentCom.dmm"));
  CHECK_FALSE(is_station("_maps/shuttles/cargo/cargo.dmm"));
}

TEST_CASE("GitHub gets a plain path, and the place in the message too", "[check]") {
  CHECK_THAT(breached().project().check(R"("format": "github")", "./map.dmm").text,
             has("::warning file=pool.dmm,line=") && has("%0A  pool.dmm:") && has(":1 [breach]\n"));
}

TEST_CASE("A baseline hides today's findings, wherever their lines move, and shows new ones",
          "[check]") {
  Room room{{"____", "#WW#", "#..#"}, {{2, 2}}, {{"WW"}, {".W"}}, {{'p', "/obj/pen{dir = NORTH}"}}};
  room.map[2][1] = 'p';
  const std::string baseline =
      dump(room.project().check(R"("new_baseline": "ci/known.json")").report / "baseline");
  CHECK_THAT(
      baseline,
      has(R"({"map":"../map.dmm","name":"breach","file":"../pool.dmm","op":"1","cause":"2","count":1,"cells":[[1,1,1]]})"));
  const auto again = [&](const std::string& text, const char* map = "map.dmm") {
    return room.project().add("ci/known.json", text).check(R"("baseline": "ci/known.json")", map);
  };
  CHECK(again(baseline).found().empty());
  CHECK_THAT(again(baseline).text, has("0 warnings, 2 more in the baseline"));
  CHECK(again(baseline, "/map.dmm").found().empty());
  for (const std::string& saved : as_editors_save(baseline)) CHECK(again(saved).found().empty());

  room.map = {"_____", "##WW#", "T#.p#", "#####"};
  room.sites = {{3, 3}};
  room.variants[0] = {"W#"};
  CHECK(again(baseline).found().empty());
  room.variants[1] = {".."};
  CHECK(again(baseline).found() == "breach");
  room.variants[1] = {"W."};
  CHECK(again(baseline).found() == "breach");
  CHECK(again(replaced(baseline, R"(,"cells":[[1,1,1]])", "")).found().empty());
  CHECK_THAT(again(replaced(baseline, "[[1,1,1]]", "[[1,1]]")).error, has("three numbers"));
  room.variants = {{"W."}, {".W"}};
  CHECK_THAT(again(baseline).found("message"),
             has("the variant \"1\"") && !has("the variant \"2\""));

  room.keys += R"(, "colour": "red")";
  CHECK_THAT(dump(room.project().check(R"("new_baseline": "known.json")").report / "baseline"),
             has(R"("cause":"key \"colour\"")"));

  CHECK_THAT(again(R"({"baseline": 3, "findings": []})").error,
             has("ci/known.json:1:") && has("later format"));
  CHECK_THAT(again(R"({"baseline": 1, "findings": [{}]})").error,
             has("ci/known.json:1:") && has("map"));
  CHECK_THAT(room.project().check(R"("baseline": "gone.json")").error, has("gone.json"));
}

}  // namespace mapgraft::test
