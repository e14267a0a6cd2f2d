#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

// A maintenance tunnel with one 3x3 site, whose first variant leaves it as it is.
struct Tunnel {
  std::vector<std::string> map = {"#####", "#ttt#", "ttttt", "#ict#", "#####"};
  std::vector<std::string> variant = {"   ", "   ", "x  "};
  std::string keys;
  std::string rules = R"({"stations": ["*.dmm"]})";
  bool with_original = true;

  std::string warnings() const {
    const std::string area = ",/area/maintenance/fore";
    const Legend legend = {{'#', "/turf/simulated/wall" + area},
                           {'t', "/turf/floor" + area},
                           {'i', "/obj/i" + area},
                           {'c', "/obj/crate" + area},
                           {'x', loose("/obj/x")},
                           {'w', "/obj/structure/cable" + area},
                           {'d', "/obj/machinery/door/airlock/maintenance" + area},
                           {'e', loose("/obj/machinery/camera")},
                           {'a', "/obj/machinery/airalarm/directional/west" + area},
                           {'o', loose("/obj/loot")},
                           {'n', "/turf/template_noop" + area}};
    std::vector<std::string> pool = variant;
    for (size_t y = 0; with_original && y < pool.size(); ++y) {
      pool[y].insert(0, y == 2 ? "x  " : "   ");
    }
    return Project({{"map.dmm", draw(map, legend)},
                    {"pool.dmm", draw(pool, legend)},
                    {"mapgraft.jsonc", rules}})
        .config(insertion(R"("submap_size_x": 3, "submap_size_y": 3)" + keys))
        .check()
        .found();
  }
};

std::string with_rows(const std::vector<std::string>& map_rows,
                      const std::vector<std::string>& variant) {
  Tunnel tunnel;
  std::copy(map_rows.begin(), map_rows.end(), tunnel.map.begin() + 1);
  tunnel.variant = variant;
  return tunnel.warnings();
}

}  // namespace

TEST_CASE("Each guideline for a variant trips, and its near twin does not", "[check]") {
  CHECK(with_rows({"#wtt#"}, {"t  ", "   ", "x  "}) == "equipment-replaced");
  CHECK(with_rows({"#att#"}, {"t  ", "   ", "x  "}) == "equipment-replaced");
  CHECK(with_rows({"#wtt#"}, {"w  ", "   ", "x  "}).empty());
  CHECK(with_rows({"#wtt#"}, {"o  ", "   ", "x  "}).empty());
  CHECK(with_rows({"#dtt#"}, {"td ", "   ", "x  "}) == "airlock-changed");
  CHECK(with_rows({"#dtt#"}, {"dt ", "   ", "x  "}).empty());
  CHECK(with_rows({}, {"e  ", "   ", "x  "}) == "ai-camera");
  CHECK(with_rows({}, {" # ", "   ", "x  "}).empty());
  CHECK(with_rows({}, {"###", "   ", "x  "}).empty());
  CHECK(with_rows({}, {"  #", "  #", "x #"}) == "path-cut");
  CHECK(with_rows({}, {"   ", " # ", "x  "}).empty());
  CHECK(with_rows({"#.tt#"}, {"o  ", "   ", "x  "}) == "maintenance-only");
  CHECK(with_rows({"#.tt#"}, {" o ", "   ", "x  "}).empty());
  CHECK(with_rows({"#ntt#"}, {"t  ", "   ", "x  "}) == "original-contents");
}

TEST_CASE("Equipment that a turn leaves as it was is not replaced", "[check]") {
  const std::string cable = "/obj/structure/cable{icon_state = \"4-8\"},/area/maintenance";
  Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i," + cable}})},
                   {"pool.dmm", draw({"x"}, {{'x', "/obj/x," + cable}})},
                   {"mapgraft.jsonc", R"({"stations": ["*"]})"}});
  project.config(insertion(R"("rotate": [180], "chance": 50)") +
                 R"(, {"type": "Replace", "path": "/obj/structure/cable", "with": null})");
  CHECK_FALSE(contains(project.check().found(), "equipment-replaced"));
  project.add("pool.dmm", replaced(project.texts["pool.dmm"], "4-8", "1-2"));
  CHECK_THAT(project.check().found(), has("equipment-replaced"));
}

TEST_CASE("A pattern for maps may be written as people write paths", "[check]") {
  const auto with = [](const std::string& pattern) {
    return Project({{"ships/map.dmm", draw({"i"}, {{'i', "/obj/i"}})},
                    {"ships/pool.dmm", pool_of({""})},
                    {"ships/map.jsonc", "[" + insertion(R"("chance": 50)") + "]"},
                    {"mapgraft.jsonc", R"({"stations": [")" + pattern + R"("]})"}})
        .check("", "ships/map.dmm")
        .found();
  };
  for (const char* pattern :
       {"ships/*", "./ships/*", "/ships/*", "ships", "ships/", "ships\\\\*", "."}) {
    CHECK(with(pattern) == "maintenance-only");
  }
  CHECK(with("ship") == "matches-nothing");
}

TEST_CASE("A slip in a warning's name is warned of, and stops no roll", "[check]") {
  for (const char* rules : {R"({"warnings": {"dead_end": false}})",
                            R"({"waivers": [{"warning": "dead_end", "map": "*"}]})"}) {
    const Answer answer =
        Project({{"map.dmm", draw({"."})}, {"mapgraft.jsonc", rules}}).config("").run();
    CHECK(answer.ok);
    CHECK_THAT(answer.warnings(), has(R"(did you mean \"dead-end\"?)"));
  }
}

TEST_CASE("Check warns of each turn in doubt that some roll makes", "[check]") {
  const auto doubts = [](const std::string& on_map, const std::string& in_variant,
                         const std::string& config, const std::string& types = "") {
    return Project({{"map.dmm", draw({"ia"}, {{'i', "/obj/i"}, {'a', on_map}})},
                    {"pool.dmm", draw({"xy"}, {{'x', "/obj/x{weight = 1000000}"},
                                               {'y', "/obj/x," + in_variant}})},
                    {"mapgraft.jsonc", R"({"types": {)" + types + "}}"}})
        .config(config)
        .check()
        .found("message");
  };
  const std::string turn = insertion() + R"(, {"type": "RandomOrientation", "chance": 1})";
  const std::string flip = insertion(R"("mirror": true)");
  const std::string door = "/obj/door/multi_tile";
  CHECK_THAT(doubts(door, "/obj/a", turn), has("multi_tile may cover several cells"));
  CHECK_THAT(doubts("/obj/a", door, turn), has("multi_tile may cover several cells"));
  CHECK_THAT(doubts("/obj/lock/w_to_e/long", "/obj/a", turn), has("w_to_e/long names a direction"));
  CHECK(doubts("/obj/lock/low_to_east2", "/obj/a", flip).empty());
  CHECK(doubts(door, door, insertion()).empty());
  CHECK_THAT(doubts("/obj/a", "/obj/sofa/left", flip), has("a right hand, but no twin"));
  CHECK(doubts("/obj/a", "/obj/sofa/left", flip, R"("/obj/sofa": {"handed": false})").empty());
  CHECK(doubts("/obj/a", "/obj/sofa/left", insertion(R"("rotate": true)")).empty());
  CHECK_THAT(doubts("/obj/a", "/obj/rail/corner", flip), has("may be a corner"));
  CHECK(doubts("/obj/a", "/obj/rail/corner", flip, R"("/obj/rail": {"turn": "corner"})").empty());
}

TEST_CASE("A config under the wrong name is pointed out", "[check]") {
  for (const std::string name : {"maps/a.json", "maps/a.jsonc.txt"}) {
    Project project({{"maps/a.dmm", draw({"."})}});
    project.add(name, "[" + insertion() + "]");
    CHECK_THAT(project.run("", "maps/a.dmm").warnings(),
               has(name + ":1:1: this config is never read: name it a.jsonc"));
    CHECK(project.check("", "maps").found() == "run-warning");
    project.add(name, R"({"type": "station"})");
    CHECK(project.run("", "maps/a.dmm").warnings() == "[]");
  }
}

TEST_CASE("Each guideline for a station trips, and can be switched and waived", "[check]") {
  Tunnel tunnel;
  tunnel.variant = {"   ", "   ", "xo "};
  tunnel.with_original = false;
  CHECK(tunnel.warnings() == "original-variant");
  for (
      const char* rules :
      {R"({})", R"({"stations": ["*"], "ruins": ["map.dmm"]})",
       R"({"stations": ["*"], "warnings": {"original-variant": false}})",
       R"({"stations": ["*"], "waivers": [{"warning": "original-variant", "map": "map.dmm", "op": 1, "reason": "agreed"}]})"}) {
    Tunnel quiet = tunnel;
    quiet.rules = rules;
    CHECK(quiet.warnings().empty());
  }
  tunnel.rules =
      R"({"stations": ["*"], "waivers": [{"warning": "original-variant", "map": "other.dmm"}]})";
  CHECK(tunnel.warnings() == "original-variant matches-nothing");
  tunnel.rules = R"({"stations": ["*"]})";
  tunnel.keys = R"(, "chance": 99)";
  CHECK(tunnel.warnings().empty());
  tunnel.map = {"tttttt", "tttttt", "ictict"};
  CHECK(tunnel.warnings() == "one-per-area");

  const auto station = [](const std::string& row) {
    Legend legend;
    for (const char c : row) legend[c] = fmt::format("/obj/i,/area/maintenance/{}", c);
    return Project({{"stations/map.dmm", draw({row}, legend)},
                    {"stations/pool.dmm", pool_of({""})},
                    {"stations/map.jsonc", "[" + insertion(R"("chance": 50)") + "]"}})
        .check("", "stations")
        .found();
  };
  CHECK(station("abcd") == "max-submaps");
  CHECK(station("abc").empty());
  const auto wide = [](size_t width) {
    return Project({{"map.dmm", draw({"i" + std::string(30, '.')}, {{'i', "/obj/i"}})},
                    {"pool.dmm", draw({"x" + std::string(30, '.')}, {{'x', "/obj/x"}})}})
        .config(insertion(fmt::format(R"("submap_size_x": {})", width)))
        .check()
        .found();
  };
  CHECK(wide(25) == "max-size");
  CHECK(wide(24).empty());
}

TEST_CASE("Each likely mistake trips, and its near twin does not", "[check]") {
  const auto warnings = [](const std::string& row, const std::string& pool,
                           const std::string& config) {
    const Legend legend = {{'i', "/obj/i"},
                           {'x', "/obj/x"},
                           {'j', "/obj/marker/insert/vault"},
                           {'k', "/obj/marker/insert/valt"},
                           {'z', "/obj/x{weight = 0}"},
                           {'d', "/obj/i{dir = 8}"}};
    return Project({{"map.dmm", draw({row}, legend)},
                    {"pool.dmm", draw({pool}, legend)},
                    {"inner.dmm", pool_of({""})}})
        .config(config)
        .check()
        .found();
  };
  const std::string wide = insertion(R"("submap_size_x": 2)");
  const std::string vault =
      insertion(R"("submaps_dmm": "inner.dmm", "marker_insert": "/obj/marker/insert/vault")");
  CHECK(warnings("i.i.", "x.x.", wide).empty());
  CHECK(warnings("i.i.", "xx..", wide) == "variants-overlap");
  CHECK(warnings("ii..", "x.x.", wide) == "sites-overlap");
  CHECK(warnings("i.j.", "x.x.", wide) == "site-unserved");
  CHECK(warnings("i...", "xjx.", wide) == "site-unserved");
  CHECK(warnings("i...", "x.x.j", wide).empty());
  CHECK(warnings("i.j.", "xjx.", vault + "," + wide) == "site-too-late");
  CHECK(warnings("i.j.", "xjx.", wide + "," + vault).empty());
  CHECK(warnings("....", "x.x.", wide) == "no-site");
  CHECK(warnings("j.k.", "x", vault) == "marker-near-miss");
  CHECK(warnings("i.i.", "x.z.", wide) == "variant-never-picked");
  CHECK(warnings("i.i.", "x.z.", insertion(R"("submaps_can_repeat": false)")).empty());
  CHECK(warnings(".d..", "x.", wide) == "config dialect-moves-box");
  CHECK(warnings("i", "x", insertion(R"("wieght": 1)")) == "run-warning");
  CHECK(Project({{"maps/lone.jsonc", "[" + wide + "]"}, {"maps/editor.jsonc", "{}"}})
            .check("", "maps")
            .found() == "config-without-map");
}

TEST_CASE("A name stays text in each format", "[check]") {
  Project project({{"a,b.dmm", draw({"i"}, {{'i', "/obj/i"}})},
                   {"pool.dmm", pool_of({R"(name = "</script>\"'%0A"; weight = 0)", ""})},
                   {"a,b.jsonc", "[" + insertion() + "]"}});
  CHECK_THAT(project.check("", "a,b.dmm").found("message"), has("</script>\"'%0A"));
  CHECK_THAT(project.check("", "a,b.dmm").text,
             has("pool.dmm:1:1: warning [variant-never-picked]") &&
                 has("a,b.dmm: 0 faults, 1 warning; proved"));
  CHECK_THAT(project.check(R"("format": "github")", "a,b.dmm").text,
             has("::warning file=pool.dmm,line=1,col=1,title=mapgraft variant-never-picked::the "
                 "variant \"</script>\"'%250A\""));
  CHECK_THAT(project.add("a,b.dmm", "").check(R"("format": "github")", "a,b.dmm").text,
             has("::error file=a%2Cb.dmm,line=1,"));
}

}  // namespace mapgraft::test
