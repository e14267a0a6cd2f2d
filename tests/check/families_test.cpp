// What each family's own types mean for air, ways and pipes.
#include "support/edit.hpp"

namespace mapgraft::test {
namespace {

const std::string tg_game = "/turf/closed\n/turf/open\n/datum/controller/subsystem/mapping\n";
const std::string paradise_game = "/turf/simulated\n/datum/species/kidan\n";

std::string in_hull(const std::string& atoms, const std::string& code = "") {
  return Edit{{"_____", "#####", "#...#", "#####"},
              {"_____", "##x##", "#...#", "#####"},
              {{'x', atoms}},
              code}
      .warnings();
}

std::string in_pipe(const std::string& pipe, const std::string& middle,
                    const std::string& code = "") {
  const std::string top = "/obj/machinery/atmospherics/";
  return Edit{{"ppppp"}, {"ppxpp"}, {{'p', top + pipe}, {'x', top + middle}}, code}.warnings();
}

}  // namespace

TEST_CASE("Spawners, flaps and wide doors hold air as each family has it", "[check]") {
  const std::string hollow = "/obj/effect/spawner/structure/window/hollow";
  CHECK(in_hull(hollow + "/directional{dir = 4}") == "breach");
  CHECK(in_hull(hollow + "/middle{dir = 4}") == "breach");
  for (const char* shape :
       {"", "/directional{dir = 1}", "/directional{dir = 5}", "/middle", "/end{dir = 4}"})
    CHECK(in_hull(hollow + shape).empty());
  CHECK(in_hull("/obj/effect/map_effect/wingrille_spawn/reinforced").empty());
  CHECK(in_hull("/obj/structure/plasticflaps", paradise_game) == "breach");
  CHECK(in_hull("/obj/structure/plasticflaps/mining", paradise_game).empty());
  CHECK(in_hull("/obj/structure/plasticflaps", tg_game).empty());

  const auto wide = [](int dir, const std::string& code) {
    return Edit{{"____", "####", "#..#", "####"},
                {"____", "#x.#", "#..#", "####"},
                {{'x', fmt::format("/obj/machinery/door/airlock/multi_tile{{dir = {}}}", dir)}},
                code}
        .warnings();
  };
  CHECK(wide(2, tg_game).empty());
  CHECK(wide(4, tg_game) == "breach");
  CHECK(wide(2, paradise_game) == "breach");
  CHECK(wide(4, paradise_game).empty());
}

TEST_CASE("An airlock's spawner counts as its doors", "[check]") {
  Edit edit{{"_____", "#####", "#####", "#####", "#...#", "#####"},
            {"_____", "##.##", "##.##", "#x.##", "#...#", "#####"},
            {{'x',
              "/obj/effect/spawner/airlock{interior_direction = 2; exterior_direction = "
              "1},/turf/simulated/wall"}}};
  CHECK(edit.warnings().empty());
  const Rows built = edit.after;
  edit.before = built;
  CHECK(edit({"_____", "##.##", "##.##", "##.##", "#...#", "#####"}) == "breach");
}

TEST_CASE("Air goes through holes, and is lost to a planet's", "[check]") {
  CHECK(in_hull("/turf/open/openspace") == "breach");
  const Edit decks{{"###", "#.#", "###", "", "___", "_,_", "___"},
                   {},
                   {{'o', "/turf/open/space/openspace,/area/space"}}};
  CHECK(decks({"###", "#.#", "###", "", "___", "_o_", "___"}) == "breach");
  CHECK(decks({"###", "#.#", "###", "", "___", "_,o", "___"}).empty());

  const auto outdoors = [](const std::string& vars) {
    return Edit{{"ggg", "###", "#.#", "###"},
                {"ggg", "#.#", "#.#", "###"},
                {{'g', "/turf/ground{" + vars + "}"}}}
        .warnings();
  };
  CHECK(outdoors(R"(planetary_atmos = 1; initial_gas_mix = "ICE")") == "breach");
  CHECK(outdoors("planetary_atmos = 1; oxygen = 14; temperature = 300") == "breach");
  CHECK(outdoors(R"(planetary_atmos = 1; initial_gas_mix = "o2=22;n2=82;TEMP=293.15")").empty());
  CHECK(outdoors("initial_gas = null") == "breach");
  CHECK(outdoors(R"(initial_gas = list("oxygen" = 21))").empty());
  CHECK(Edit{{"g#.#"}, {"g..#"}, {{'g', "/turf/unsimulated/floor/asteroid/ash"}}}.warnings() ==
        "breach");
}

TEST_CASE("A game that does not simulate air has no breach", "[check]") {
  const std::string marines = "/datum/squad\n/obj/effect/alien/weeds\n";
  CHECK(in_hull("/turf/floor", tg_game) == "breach");
  CHECK(in_hull("/turf/floor", marines).empty());
}

TEST_CASE("A catwalk is a way over a hole", "[check]") {
  const auto over = [](const std::string& atoms) {
    return Edit{{"#########", ".........", "#########"},
                {"#########", "....x....", "#########"},
                {{'x', atoms}}}
        .warnings();
  };
  CHECK(over("/turf/open/openspace") == "path-cut");
  CHECK(over("/obj/structure/lattice/catwalk,/turf/open/openspace").empty());
  CHECK(over("/obj/grille/catwalk").empty());
  CHECK(over("/obj/grille") == "path-cut");
}

TEST_CASE("Pipes mind their colour, their kind and their ports", "[check]") {
  const std::string cyan = "pipe/smart/manifold4w/cyan/visible";
  CHECK(in_pipe(cyan, "pipe/bridge_pipe/green/visible{dir = 4}") == "pipe-cut");
  CHECK(in_pipe(cyan, "pipe/layer_manifold/green/visible{dir = 4}") == "pipe-cut");
  CHECK(in_pipe(cyan, "pipe/bridge_pipe/cyan/visible{dir = 4}").empty());
  CHECK(in_pipe(cyan, "pipe/bridge_pipe/general/visible{dir = 4}").empty());
  const std::string hot = "pipe/heat_exchanging/simple{dir = 4}";
  CHECK(in_pipe(cyan, hot) == "pipe-cut");
  CHECK(in_pipe(hot, "pipe/heat_exchanging/manifold").empty());
  const std::string top = "/obj/machinery/atmospherics/";
  const Edit junctions{{"ppppppp"},
                       {},
                       {{'p', top + cyan},
                        {'h', top + hot},
                        {'>', top + "pipe/heat_exchanging/junction{dir = 4}"},
                        {'<', top + "pipe/heat_exchanging/junction{dir = 8}"}}};
  CHECK(junctions({"pp>h<pp"}).empty());
  CHECK(junctions({"pp<h>pp"}) == "pipe-cut");
  CHECK(in_pipe(cyan, "components/binary/circulator{dir = 1}").empty());
  CHECK(in_pipe(cyan, "components/binary/circulator{dir = 4}") == "pipe-cut");
  CHECK(in_pipe("pipe/simple{dir = 4}", "trinary/mixer/t_mixer{dir = 1}").empty());
  CHECK(in_pipe("pipe/simple{dir = 4}", "trinary/mixer{dir = 1}") == " | pipe-cut");
}

TEST_CASE("Goonstation's disposal pipes are known by their names", "[check]") {
  const std::string pipe = "/obj/disposalpipe/", bin = "/obj/machinery/disposal," + pipe;
  const Edit edit{{"b-lo", "..u."},
                  {},
                  {{'b', bin + "trunk/east"},
                   {'u', bin + "trunk/north"},
                   {'o', "/obj/disposaloutlet," + pipe + "trunk/west"},
                   {'-', pipe + "segment/horizontal"},
                   {'l', pipe + "junction/left/east"},
                   {'r', pipe + "junction/right/east"}}};
  CHECK(edit({".blo", "..u."}).empty());
  CHECK_THAT(edit({"b-ro", "..u."}), has("disposal-flow |"));
}

TEST_CASE("Goonstation's lights find their own wall", "[check]") {
  const Edit edit{{"#....", "#....", "#...."}, {}, {{'l', "/obj/machinery/light/incandescent"}}};
  CHECK(edit({"#....", "#l...", "#...."}).empty());
  CHECK(edit({"#....", "#..l.", "#...."}) == "mount-without-wall");
}

TEST_CASE("The guidelines are Paradise's, unless the rules ask for them", "[check]") {
  const auto has_guidelines = [](Project project, const std::string& turf) {
    return contains(
        project.add("stations/a.dmm", draw({"t"}, {{'t', turf}})).check("", "stations/a.dmm").text,
        "station guidelines");
  };
  CHECK(has_guidelines(Project().add("g.dme", paradise_game), "/turf/simulated"));
  CHECK(has_guidelines(Project(), "/turf/simulated"));
  CHECK_FALSE(has_guidelines(Project().add("g.dme", tg_game), "/turf"));
  CHECK_FALSE(has_guidelines(Project(), "/turf/open"));
  CHECK(has_guidelines(Project().add("mapgraft.jsonc", R"({"stations": ["*"]})"), "/turf/open"));
}

TEST_CASE("An #error about the version of BYOND is no note", "[check]") {
  const auto text_with = [](const std::string& code) {
    return Project().add("g.dme", code).add("map.dmm", draw({"."})).check().text;
  };
  CHECK_THAT(text_with("#if DM_VERSION > 514\n#error too new\n#endif\n"), !has("note:"));
  CHECK_THAT(
      text_with("#if 0\n#elif DM_BUILD < 99999\n#ifndef X\n#error too old\n#endif\n#endif\n"),
      !has("note:"));
  CHECK_THAT(text_with("#if DM_VERSION > 514\n#endif\n#ifndef MAP\n#error no map\n#endif\n"),
             has("no map"));
}

}  // namespace mapgraft::test
