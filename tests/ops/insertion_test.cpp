#include "roll/engine/offers.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

Project sites_and_pool(const std::string& row, const std::vector<std::string>& marker_vars) {
  return Project({{"map.dmm", draw({row}, {{'i', "/obj/i"}, {'j', "/obj/j"}, {'k', "/obj/k"}})},
                  {"pool.dmm", pool_of(marker_vars)}});
}

std::map<std::string, int> count_rolls(const Project& project, int seeds) {
  std::map<std::string, int> counts;
  for (int seed = 0; seed < seeds; ++seed) {
    const Answer answer = project.roll(seed);
    ++counts[answer.ok ? answer.chosen() : "failed"];
  }
  return counts;
}

std::string rolls_of(const Project& project, int seeds = 100) {
  std::vector<std::string> rolls;
  for (const auto& count : count_rolls(project, seeds)) rolls.push_back(count.first);
  return joined(rolls, " | ");
}

}  // namespace

TEST_CASE("The four noop rules", "[ops]") {
  const std::pair<std::string, std::string> cases[] = {
      {"/obj/new,/turf/u,/turf/t,/area/a", "/obj/x,/obj/new,/turf/u,/turf/t,/area/a"},
      {"/obj/new,/turf/template_noop,/area/template_noop",
       "/obj/i,/obj/old,/obj/x,/obj/new,/turf/under,/turf/over,/area/hall"},
      {"/obj/new,/turf/u,/turf/template_noop,/area/a",
       "/obj/i,/obj/old,/obj/x,/obj/new,/turf/under,/turf/over,/area/a"},
      {"/turf/template_noop,/obj/new,/turf/t,/area/template_noop",
       "/obj/x,/obj/new,/turf/template_noop,/turf/t,/area/hall"},
      {"/turf/template_noop/sub,/area/template_noop/sub",
       "/obj/x,/turf/template_noop/sub,/area/template_noop/sub"}};
  for (const auto& [variant, wanted] : cases) {
    Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i,/turf/under,/obj/old,/turf/over"}})},
                     {"pool.dmm", draw({"x"}, {{'x', "/obj/x," + variant}})}});
    CHECK(project.config(insertion()).run().cell(1, 1) == wanted);
  }
}

TEST_CASE("A box has three dimensions, and may leave neither map on any side", "[ops]") {
  Project project({{"map.dmm", draw({"...", ".i.", "", "...", "..."}, {{'i', "/obj/i"}})},
                   {"pool.dmm", draw({"... ", "x...", "", ".a. ", "...."},
                                     {{'x', "/obj/x"}, {'a', "/obj/top"}})}});
  CHECK(project.config(insertion(R"("submap_size_x": 2, "submap_size_y": 2, "submap_size_z": 2)"))
            .run()
            .cell(3, 2, 2) == "/obj/top,/turf/floor,/area/hall");
  const Answer east = project.config(insertion(R"("submap_size_x": 3)")).run();
  CHECK(east.error ==
        "map.jsonc:2:1: the box for variant \"1\", 3x1 at (2,1,1), runs 1 cell off the east edge "
        "of the map, which is 3x2x2\n"
        "  at the site (2,1,1)\n  while running operation 1 of 1 (SubmapExtractInsert), "
        "map.jsonc:2, seed 1\n  move the box, or correct its size");
  CHECK(dump(east.report / "error" / "op") + east.chosen() == "\"1\"1");
  CHECK_THAT(project.config(insertion(R"("submap_size_y": 3)")).run().error,
             has("pool.dmm:4:1: the box of variant \"1\", 1x3 at (1,1,1), runs 1 cell off the "
                 "north edge"));
  CHECK_THAT(project.config(insertion(R"("submap_size_z": 32000000)")).run().error,
             has("off the top edge"));
  CHECK_THAT(project.add("pool.dmm", "\"a\" = (/obj/x,/area)\n(1,1,1) = {\"a\"}")
                 .config(insertion())
                 .run()
                 .error,
             has("pool.dmm:1:1: the variant's tile at (1,1,1) has no turf"));
}

TEST_CASE("Sites and variants go by z, y and x, and markers that are brought wait", "[ops]") {
  Project project({{"map.dmm", draw({"i.", ".i", "", "..", "i."}, {{'i', "/obj/i"}})},
                   {"pool.dmm", draw({"x"}, {{'x', loose("/obj/x,/obj/i/sub,/obj/j")}})},
                   {"inner.dmm", pool_of({""})}});
  const std::string inner = insertion(R"("submaps_dmm": "inner.dmm", "marker_insert": "/obj/j")");
  CHECK(project.config(inner + "," + insertion()).run().chosen("site") ==
        "[2,1,1] [1,2,1] [1,1,2]");
  CHECK(project.config(insertion() + "," + inner).run().chosen("op") == "1 1 1 2 2 2");
  CHECK(
      dump(project.run().report / "choices" / 0) ==
      R"({"op":"1","type":"SubmapExtractInsert","site":[2,1,1],"file":"pool.dmm","from":[1,1,1],"variant":"1"})");
}

TEST_CASE("Variants repeat only if they may, and pools refill in a repeat", "[ops]") {
  const std::string once = insertion(R"("submaps_can_repeat": false)");
  CHECK(rolls_of(sites_and_pool("ii", {"", ""}).config(insertion())) == "1 1 | 1 2 | 2 1 | 2 2");
  CHECK(rolls_of(sites_and_pool("ii", {"", ""}).config(once)) == "1 2 | 2 1");
  CHECK(rolls_of(sites_and_pool("ii", {"weight = 0", ""}).config(once)) == "2 1");
  CHECK_THAT(sites_and_pool("iii", {"", ""}).config(once).run().error,
             has("the pool has run dry: it has 2 variants for 3 sites"));
  CHECK_THAT(
      sites_and_pool(".", {""}).config(insertion(R"("marker_extract": "/obj/X")")).run().error,
      has("the pool is empty") && has("did you mean /obj/x?"));
  const std::string twice =
      R"({"type": "RepeatManipulations", "times": 2, "what": [)" + once + "]}";
  CHECK(sites_and_pool("i", {""}).config(twice).run().chosen("op") == "1#1/1 1#2/1");
  CHECK(rolls_of(sites_and_pool("i", {"singleton_id = 1", "weight = -1"}).config(twice)) == "1 2");
}

TEST_CASE("Singletons that compete are settled on every seed", "[ops]") {
  Project project = sites_and_pool("ijk", {"singleton_id = \"a\"", "singleton_id = \"b\""});
  project.add("only.dmm", pool_of({"singleton_id = \"a\""}))
      .add("bc.dmm", pool_of({"singleton_id = \"b\"", "singleton_id = \"c\""}));
  const std::string only = insertion(R"("submaps_dmm": "only.dmm", "marker_insert": "/obj/k")");
  const std::string bc = insertion(R"("submaps_dmm": "bc.dmm", "marker_insert": "/obj/j")");
  CHECK(rolls_of(project.config(insertion() + "," + only), 300) == "2 1");
  CHECK(rolls_of(project.config(bc + "," + insertion() + "," + only), 300) == "2 2 1");
  CHECK_THAT(project.config(only + "," + only).run().error,
             has("2 sites compete for 1 singleton\n  the singletons: \"a\""));
  CHECK(project.config(insertion() + "," + bc).run(R"("seed": 1, "pick": {"2": 1})").chosen() ==
        "1 1");

  std::vector<std::string> twelve(12);
  for (size_t i = 0; i < twelve.size(); ++i) twelve[i] = fmt::format("singleton_id = {}", i);
  CHECK_THAT(sites_and_pool(std::string(13, 'i'), twelve).config(insertion()).run().error,
             has("13 sites compete for 12 singletons"));
}

TEST_CASE("Weights and chance pass a chi-squared test", "[ops]") {
  const auto counts =
      count_rolls(sites_and_pool("i", {"", "weight = 2", "name = \"big\"", "weight = 0"})
                      .config(insertion(R"("chance": 80, "variants": {"big": {"weight": 5}})")),
                  10'000);
  CHECK(counts.size() == 4);
  CHECK(chi_squared(counts, {{"1", 0.1}, {"2", 0.2}, {"big", 0.5}, {"none", 0.2}}, 10'000) < 16.27);
  CHECK(rolls_of(sites_and_pool("i", {"weight = 1e+009", ""}).config(insertion())) == "1");
  CHECK_THAT(sites_and_pool("i", {"weight = 0.5"}).config(insertion()).run().warnings(),
             has("is not a whole number"));
}

TEST_CASE("Offers find the same item as a scan of the weights", "[ops]") {
  Dice dice(12);
  for (int round = 0; round < 200; ++round) {
    std::vector<Offer> items(1 + dice.index(20));
    for (size_t i = 0; i < items.size(); ++i)
      items[i] = {i * 3, static_cast<uint32_t>(dice.below(4))};
    Offers offers(items);
    const size_t changed = dice.index(items.size());
    offers.set_weight(changed, items[changed].weight = static_cast<uint32_t>(dice.below(4)));
    std::vector<size_t> scanned;
    for (const Offer& item : items) scanned.insert(scanned.end(), item.weight, item.id);
    std::vector<size_t> found(static_cast<size_t>(offers.total()));
    for (size_t point = 0; point < found.size(); ++point) found[point] = offers.id_at(point);
    REQUIRE(found == scanned);
    REQUIRE(offers.count() == std::set(scanned.begin(), scanned.end()).size());
  }
}

TEST_CASE("60,000 sites draw from as many variants within the limit on work", "[ops]") {
  constexpr size_t count = 60'000;
  const Answer answer = Project({{"map.dmm", draw({std::string(count, 'i')}, {{'i', "/obj/i"}})},
                                 {"pool.dmm", draw({std::string(count, 'x')}, {{'x', "/obj/x"}})}})
                            .config(insertion(R"("submaps_can_repeat": false)"))
                            .run();
  const std::string chosen = answer.chosen();
  const std::vector<std::string_view> names = split(chosen, ' ');
  CHECK(std::set(names.begin(), names.end()).size() == count);
}

TEST_CASE("shuffle_sites spreads a heavy variant evenly over the sites", "[ops]") {
  Project project = sites_and_pool("iii", {"weight = 8", "", ""});
  const auto places_of_heavy = [&](const std::string& keys) {
    std::map<std::string, int> counts;
    for (const auto& [roll, count] :
         count_rolls(project.config(insertion(R"("submaps_can_repeat": false)" + keys)), 3000)) {
      counts[std::to_string(roll.find('1') / 2)] += count;
    }
    return counts;
  };
  CHECK(places_of_heavy("").at("0") > 2300);
  CHECK(chi_squared(places_of_heavy(R"(, "shuffle_sites": true)"),
                    {{"0", 1 / 3.0}, {"1", 1 / 3.0}, {"2", 1 / 3.0}}, 3000) < 13.82);
  CHECK(project.run().chosen("site") == "[1,1,1] [2,1,1] [3,1,1]");
}

TEST_CASE("A file that is listed twice counts once, with a warning that points to weight",
          "[ops]") {
  Project project = sites_and_pool("i", {""}).add("a.dmm", pool_of({""}));
  const auto pool = [&](const std::string& files) {
    return project.config(insertion(R"("submaps_dmm": )" + files));
  };
  const std::map<std::string, int> once = count_rolls(pool(R"(["a.dmm", "pool.dmm"])"), 50);
  CHECK(project.run().warnings() == "[]");
  CHECK(count_rolls(pool(R"(["a.dmm", "a.dmm", "./a.dmm", "pool.dmm"])"), 50) == once);
  CHECK((project.run().report / "warnings").items.size() == 1);
  CHECK_THAT(project.run().warnings(), has("a.dmm\\\" is listed more than once") && has("weight"));
  CHECK(project.check().found() == "run-warning");
}

TEST_CASE("Aurora's anchors move the box", "[ops]") {
  const std::pair<int, Coord> corners[] = {{5, {5, 5}}, {1, {3, 5}}, {2, {3, 3}}, {4, {5, 4}},
                                           {8, {2, 4}}, {9, {2, 5}}, {6, {5, 3}}, {10, {2, 3}}};
  for (const auto& [dir, corner] : corners) {
    std::vector<std::string> rows(9, ".........");
    rows[4][4] = 'i';
    Project project({{"map.dmm", draw(rows, {{'i', fmt::format("/obj/i{{dir = {}}}", dir)}})},
                     {"pool.dmm", draw({"....", "....", "x..."}, {{'x', "/obj/x"}})}});
    project.config(insertion(R"("submap_size_x": 4, "submap_size_y": 3)"));
    CHECK_THAT(project.run(R"("dialect": "aurora")").cell(corner.x, corner.y), has("/obj/x"));
    if (corner == Coord{5, 5}) {
      CHECK_THAT(project.run().cell(5, 5), has("/obj/x"));
    } else {
      CHECK_THAT(project.run().error, has("the marker /obj/i has the dir") && has("paradise") &&
                                          has("aurora") && has("(5,5,1)"));
      CHECK(project.check().found() == "config dialect-moves-box");
    }
    project.add("mapgraft.jsonc", R"({"dialect": "aurora"})");
    CHECK_THAT(project.run().cell(corner.x, corner.y), has("/obj/x"));
    CHECK_THAT(project.run(R"("dialect": "paradise")").cell(5, 5), has("/obj/x"));
  }
}

TEST_CASE("when reads the host's values and the tags of earlier picks", "[ops]") {
  Project project = sites_and_pool("ij", {"name = \"war\"", "name = \"calm\""});
  project.config(
      insertion(
          R"("variants": {"war": {"when": "@players >= 40", "tags": ["armed"]}, "calm": {"weight": 0}})") +
      "," +
      insertion(
          R"("marker_insert": "/obj/j", "when": "@armed", "variants": {"war": {"when": "false"}})"));
  CHECK(project.run(R"("values": {"players": 40})").chosen() == "war calm");
  CHECK(project.run(R"("values": {"players": 39})").chosen() == "calm none");
  CHECK(project.run().chosen("skipped") == "when");

  // An operation's own tags do not change its `when`, even if a pick settles its first site.
  project = sites_and_pool("ii", {"name = \"a\""})
                .config(insertion(R"("when": "not @t", "variants": {"a": {"tags": "t"}})"));
  CHECK(project.run(R"("pick": {"1@1,1,1": "a"})").chosen() == "a a");
}

TEST_CASE("A pool can be several files, a pattern, or whole files", "[ops]") {
  Project project = sites_and_pool("i.", {""});
  project.add("s/b.dmm", pool_of({"", "name = \"n\""})).add("s/a.dmm", pool_of({""}));
  CHECK(rolls_of(project.config(insertion(
            R"("submaps_dmm": ["s/*.dmm", "pool.dmm", "s/a.dmm"])"))) == "a:1 | b:1 | n | pool:1");
  CHECK(project.run(R"("pick": {"1": 3})").chosen() == "b:1");
  const std::string whole =
      R"({"type": "SubmapExtractInsert", "submaps_dmm": "s/*.dmm", "marker_insert": "/obj/i")";
  CHECK(rolls_of(project.config(whole + "}")) == "a | b");
  CHECK_THAT(project.run(R"("pick": {"1": "b"})").cell(2, 1), has("/obj/v2"));
  CHECK_THAT(project.config(whole + R"(, "submap_size_x": 1, "submap_size_y": 1})").run().error,
             has("fits the site's box, 1x1, at no allowed angle"));
}

TEST_CASE("A variant turns only where it still fits", "[ops]") {
  Project project = sites_and_pool("i.", {"", ""});
  const auto turns = [&](const std::string& keys) {
    std::set<std::string> seen;
    project.config(insertion(keys));
    for (int seed = 0; seed < 100; ++seed) {
      const Answer answer = project.run(fmt::format(R"("seed": {}, "pick": {{"1": 1}})", seed));
      seen.insert(answer.chosen("angle") + (answer.chosen("mirror") == "true" ? "m" : ""));
    }
    return joined(seen, " ");
  };
  CHECK(turns(R"("rotate": true, "mirror": true)") == "0 0m 180 180m 270 270m 90 90m");
  CHECK(turns(R"("rotate": true, "submap_size_x": 2)") == "0 180");
  CHECK(turns(R"("mirror": "y")") == "0 180m");
  CHECK_THAT(project.run(R"("pick": {"1": "1+90"})").error, has("may not be turned by 90"));
}

TEST_CASE("A site that a turned variant brings is filled as if the two were turned together",
          "[ops]") {
  Dice dice(4);
  for (size_t round = 0; round < 64; ++round) {
    std::vector<std::string> outer(7, "       ");
    outer[3][static_cast<size_t>(dice.between(2, 4))] = 'i';
    Project project(
        {{"map.dmm", draw(std::vector<std::string>(7, "......."))},
         {"outer.dmm",
          draw(outer,
               {{'i', loose(fmt::format("/obj/i{{dir = {}}}",
                                        std::array{1, 2, 4, 8, 5, 6, 9, 10}.at(dice.index(8))))}})},
         {"pool.dmm", draw({"a b", "x  "}, {{'x', loose("/obj/x")},
                                            {'a', loose("/obj/a{dir = 4; pixel_x = 2}")},
                                            {'b', loose("/obj/b/directional/north")}})},
         {"mapgraft.jsonc",
          R"({"types": {"/turf": {"turn": "never"}, "/obj/i": {"turn": "never"}, "/obj/x": {"turn": "never"}}})"}});
    const auto place = [](const char* file) {
      return fmt::format(
          R"({{"type": "Place", "submaps_dmm": "{}", "at": [1, 1], "rotate": true, "mirror": true}})",
          file);
    };
    const std::string inner = insertion(R"("submap_size_x": 3, "submap_size_y": 2, "mirror": "x")");
    const Turn turn = Turn::numbered(round);
    const std::string how = fmt::format("1+{}{}", turn.angle(), turn.mirror ? "+mirror" : "");
    const auto options = [&](const std::string& pick) {
      return fmt::format(R"("seed": 1, "dialect": "{}", "pick": {{"1": "{}", "2": "1+{}"}})",
                         round / 8 % 2 == 0 ? "aurora" : "paradise", pick,
                         round < 32 ? "0" : "mirror");
    };
    project.config(place("outer.dmm") + "," + inner);
    const Answer apart = project.run(options(how));
    project.add("whole.dmm", project.run(options("1+0")).text).config(place("whole.dmm"));
    CHECK(same_cells(apart.map(), project.run(R"("pick": {"1": ")" + how + "\"}").map()));
  }
}

TEST_CASE("A site that Replace makes in a turned variant turns with it", "[ops]") {
  Project project({{"map.dmm", draw({"..."})},
                   {"room.dmm", draw({"j."}, {{'j', "/obj/j/sub"}})},
                   {"pool.dmm", draw({"xb"}, {{'x', loose("/obj/x")}, {'b', loose("/obj/b")}})}});
  for (const std::string keep : {"true", "false"}) {
    const std::string start =
        R"({"type": "Place", "submaps_dmm": "room.dmm", "at": [1, 1], "rotate": [180]},
           {"type": "Replace", "path": "/obj/j", "subtypes": true, "with": "/obj/i", "keep_vars": )" +
        keep;
    const std::string inner = "}," + insertion(R"("submap_size_x": 2)");
    const Answer answer = project.config(start + inner).run(R"("dialect": "aurora")");
    CHECK_THAT(answer.cell(1, 1), has("/obj/b{dir = 1}"));
    CHECK_FALSE(contains(answer.text, "#turn"));
    CHECK(project.run().text == answer.text);
    CHECK_THAT(project.config(start + R"(, "chance": 0)" + inner).run().cell(2, 1),
               has("/obj/j/sub{dir = 1},"));
  }
}

TEST_CASE("nested applies a submap's own config to each insertion", "[ops]") {
  Project project({{"map.dmm", draw({"i.i.j"}, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
                   {"s/room.dmm", draw({"xj"}, {{'x', "/obj/x"}, {'j', "/obj/j"}})},
                   {"s/room.jsonc", "[" + insertion(R"("marker_insert": "/obj/j")") +
                                        R"(, {"type": "RandomOrientation", "angles": [0, 90]}])"},
                   {"s/pool.dmm", pool_of({""})}});
  project.config(insertion(
      R"("submaps_dmm": "s/room.dmm", "submap_size_x": 2, "nested": true, "rotate": true)"));
  const Answer answer = project.run(R"("pick": {"1@1,1,1": "1+180", "1@3,1,1": "1+0"})");
  CHECK(answer.chosen("op") == "1 1#1/1 1#1/2 1 1#2/1 1#2/2");
  CHECK(answer.chosen("site") == "[1,1,1] [1,1,1] [3,1,1] [4,1,1]");
  CHECK(answer.cell(1, 1) == "/obj/j,/obj/x,/obj/v1{dir = 1},/turf/floor{dir = 1},/area/hall");
  CHECK(answer.cell(5, 1) == "/obj/j,/turf/floor,/area/hall");
  project.add("s/room.jsonc", "[" + insertion(R"("nested": true)") + "]")
      .add("s/pool.jsonc", "[" + insertion(R"("submaps_dmm": "room.dmm", "nested": true)") + "]");
  CHECK_THAT(project.run().error, has("these configs nest each other without end: s/room.jsonc -> "
                                      "s/pool.jsonc -> s/room.jsonc"));
}

TEST_CASE("remove_markers drops the markers and the helpers listed", "[ops]") {
  Project project = sites_and_pool("ij", {""});
  CHECK(project.config(insertion(R"("remove_markers": true)")).run().cell(1, 1) ==
        "/obj/v1,/turf/floor,/area/hall");
  const Answer listed = project.config(insertion(R"("remove_markers": ["/obj/j"])")).run();
  CHECK(listed.cell(1, 1) + " " + listed.cell(2, 1) ==
        "/obj/v1,/turf/floor,/area/hall /turf/floor,/area/hall");
}

TEST_CASE("Many appends to one cell keep their order and their markers", "[ops]") {
  Project project = sites_and_pool("i", {"", ""});
  const Answer answer =
      project
          .config(R"({"type": "RepeatManipulations", "times": 600, "what": [)" + insertion() + "]}")
          .run();
  std::string wanted = "/obj/i";
  for (const Json& choice : (answer.report / "choices").items) {
    wanted += ",/obj/x,/obj/v" + (choice / "variant").text;
  }
  CHECK((answer.report / "choices").items.size() == 600);
  CHECK(answer.cell(1, 1) == wanted + ",/turf/floor,/area/hall");
}

TEST_CASE("A mistake in a config is named, with the nearest right name", "[ops]") {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"type": "SubmapExtractInsrt"})",
       "map.jsonc:2:2: \"SubmapExtractInsrt\" is not a known type"},
      {R"({"type": "SubmapExtractInsrt"})", "did you mean \"SubmapExtractInsert\"?"},
      {replaced(insertion(), "marker_insert", "marker_insrt"),
       "\"marker_insrt\" is here: did you mean \"marker_insert\"?"},
      {replaced(insertion(), ", \"submaps_can_repeat\": true", ""),
       "the key \"submaps_can_repeat\" is missing"},
      {insertion(R"("submap_size_x": "3")"),
       "\"submap_size_x\" must be a whole number from 1 to 32000000, not the text \"3\""},
      {insertion(R"("marker_insert": "obj/i")"), "is not a type path"},
      {insertion(R"("submaps_dmm": "gone.dmm")"), "there is no file \"gone.dmm\""},
      {insertion(R"("submaps_dmm": "bad.dmm")"),
       "bad.dmm:1:1: this file is empty\n  while reading the submaps of operation 1 of 1 "
       "(SubmapExtractInsert), map.jsonc:2, seed 1"},
      {insertion(R"("id": "a")") + "," + insertion(R"("id": "a")"), "the id \"a\" is already used"},
      {insertion(R"("id": "2")"), "not a number"},
      {insertion(R"("variants": {"3": {}})"), "numbers shift"},
      {insertion(R"("variants": {"twin": {}})"), "2 variants are named \"twin\""},
      {insertion(R"("rotate": [45])"), "0, 90, 180 or 270"},
      {R"({"type": "RepeatManipulations", "times": 100000, "what": [{"type": "RepeatManipulations", "times": 90000, "what": []}]})",
       "this repeat asks for 9000100000 operations"}};
  Project project =
      sites_and_pool("i", {"name = \"twin\"", "name = \"twin\"", ""}).add("bad.dmm", "");
  for (const auto& [config, error] : cases) {
    CHECK_THAT(project.config(config).run().error, has(error));
  }
  CHECK_THAT(project.config(insertion(R"("chanse": 5)")).run().warnings(),
             has("did you mean \\\"chance\\\"?"));
  CHECK_THAT(project.add("map.jsonc", insertion()).run().error, has("a config must be a list"));
}

TEST_CASE("Too many sites are refused before any is filled", "[ops]") {
  Project project({{"map.dmm", draw(std::vector(450, std::string(450, 'i')), {{'i', "/obj/i"}})},
                   {"pool.dmm", pool_of({""})}});
  const Answer answer = project.config(insertion()).run();
  CHECK_THAT(answer.error, has("too many choices in one run"));
  CHECK((answer.report / "choices").items.empty());
}

}  // namespace mapgraft::test
