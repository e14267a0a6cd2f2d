// Supply, disposals and links, each as a plain change and as a variant.
#include "support/edit.hpp"

namespace mapgraft::test {
namespace {

const std::string smart_cable = "/obj/structure/cable,";
const Legend grid = {{'a', smart_cable + "/obj/machinery/power/apc"},
                     {'g', smart_cable + "/obj/machinery/power/rtg"},
                     {'e', smart_cable + "/obj/machinery/power/emitter"},
                     {'E', "/obj/machinery/power/emitter"},
                     {'s', smart_cable + "/obj/machinery/power/smes{density = 0}"}};

std::string chute_pipe(const std::string& rest) { return "/obj/structure/disposalpipe/" + rest; }
const std::string a_bin = "/obj/machinery/disposal/bin,";
const Legend chutes = {
    {'b', a_bin + chute_pipe("trunk{dir = 4}")},
    {'d', a_bin + chute_pipe("trunk{dir = 8}")},
    {'u', a_bin + chute_pipe("trunk{dir = 1}")},
    {'B', "/obj/machinery/disposal/bin"},
    {'o', "/obj/structure/disposaloutlet," + chute_pipe("trunk{dir = 8}")},
    {'~', chute_pipe("segment{dir = 4}")},
    {'!', chute_pipe("segment")},
    {'>', chute_pipe("junction{dir = 4}")},
    {'<', chute_pipe("junction/flip{dir = 8}")},
    {'m', chute_pipe("sorting/mail{dir = 4; sortType = 7}")},
    {'n', chute_pipe("sorting/mail{dir = 4; sortType = 8}")},
    {'h', chute_pipe("sorting/mail{dir = 4},/obj/effect/mapping_helpers/mail_sorting/bar")},
    {'e', chute_pipe("sorting/mail{dir = 4}")}};

std::string button(const std::string& id) { return "/obj/machinery/button{id = \"" + id + "\"}"; }
std::string shutter(const std::string& id) {
  return "/obj/machinery/door/poddoor{id = \"" + id + "\"}";
}
const Legend controls = {
    {'b', button("lab")},
    {'s', shutter("lab")},
    {'B', button("vault")},
    {'S', shutter("vault")},
    {'x', button("lba")},
    {'n', "/obj/machinery/door/poddoor"},
    {'c', "/obj/machinery/camera{c_tag = \"Lab\"}"},
    {'C', "/obj/machinery/camera{c_tag = \"Vault\"}"},
    {'v', "/obj/machinery/conveyor{id = \"belt\"}"},
    {'w', "/obj/machinery/conveyor_switch{id = \"belt\"}"},
    {'h', "/obj/effect/mapping_helpers/airlock/locked,/obj/machinery/door/firedoor"},
    {'k', "/obj/effect/mapping_helpers/airlock/locked,/obj/machinery/door/airlock"}};

Rows walled(const std::string& row) {
  const std::string side(row.size() + 2, '#');
  return {side, "#" + row + "#", side};
}

}  // namespace

TEST_CASE("A machine that reaches no supply is unwired, and one that goes with its cable is not",
          "[check]") {
  const Edit fed{walled("g+++a.."), {}, grid};
  CHECK(fed(walled("g+++A..")) == "unwired | power-cut unwired");
  CHECK(fed(walled("g+.+a..")) == "power-cut unwired");
  CHECK(fed(walled("++++a..")) == "unwired");
  CHECK(fed(walled("g+++++a")).empty());
  CHECK(fed(walled("g+++.+a")) == "unwired | power-cut unwired");
  CHECK(fed(walled("g+++aE.")).empty());

  const Edit optional{walled("a+g++e."), {}, grid};
  CHECK(optional(walled("a+g++E.")) == "unwired | power-cut unwired");
  CHECK(optional(walled("a+g....")).empty());
  CHECK(Edit{walled("g+++..."), walled("g+++.+a"), grid}.warnings() == "unwired");
  CHECK(Edit{walled("g+++..."), walled("g+++++a"), grid}.warnings().empty());
  // A mapper may part two grids that can each stand alone.
  CHECK(Edit{walled("ag+++g+"), walled("ag+.+g+"), grid}.warnings() == " | power-cut");
  // Colonial Marines has a network for each area.
  const std::string marines = "/datum/squad\n/obj/effect/alien/weeds\n";
  CHECK(Edit{fed.before, walled("g+++A.."), grid, marines}.warnings().empty());
}

TEST_CASE("A networked machine keeps its data terminal, which is no loss by itself", "[check]") {
  Legend legend = grid;
  const std::string terminal = "/obj/machinery/power/data_terminal",
                    printer = "/obj/machinery/networked/printer,";
  legend.insert({{'p', printer + smart_cable + terminal},
                 {'P', printer + "/obj/structure/cable"},
                 {'t', terminal}});
  const Edit edit{walled("g++p"), {}, legend};
  CHECK(edit(walled("g++P")) == "unwired");
  CHECK(edit(walled("g++t")) == " | power-cut");
}

TEST_CASE("An SMES needs a terminal that faces it and has a supply", "[check]") {
  Edit edit{walled("g1ts+a"), {}, grid};
  edit.more['t'] = "/obj/structure/cable/layer1,/obj/machinery/power/terminal/layer1{dir = 4}";
  edit.more['T'] = "/obj/structure/cable/layer1,/obj/machinery/power/terminal/layer1{dir = 1}";
  edit.more['g'] = "/obj/structure/cable/layer1,/obj/machinery/power/rtg/layer1";
  edit.more['1'] = "/obj/structure/cable/layer1";
  CHECK(edit(walled("g11s+a")) == "unwired");
  CHECK(edit(walled("g1Ts+a")) == "unwired");
  CHECK(edit(walled("11ts+a")) == "unwired");
  CHECK(edit(walled("1gts+a")).empty());
  CHECK(Edit{walled("g1ts.."), walled("g1t..."), edit.more}.warnings() == "unwired");
  CHECK(Edit{walled("g1ts.."), walled("g1...."), edit.more}.warnings().empty());
}

TEST_CASE("A vent needs a pipe to a tank or the like", "[check]") {
  const std::string machine = "/obj/machinery/atmospherics/unary/";
  const Edit edit{walled("t==..."),
                  {},
                  {{'t', machine + "tank{dir = 4}"},
                   {'v', machine + "vent_pump{dir = 8}"},
                   {'=', "/obj/machinery/atmospherics/pipe/simple{dir = 4}"}}};
  CHECK(edit(walled("t==v..")).empty());
  CHECK(edit(walled("t==.v.")) == "unwired");
  CHECK(edit(walled("t==.=v")) == "unwired");
}

TEST_CASE("A new area needs an APC", "[check]") {
  Legend legend = grid;
  legend['l'] = "/turf/floor,/area/lab";
  legend['L'] = legend['a'] + ",/area/lab";
  Edit edit{walled("ga++.."), {}, legend};
  CHECK(edit(walled("ga++ll")) == "apc-count");
  CHECK(edit(walled("ga++Ll")).empty());
  edit.code = "/area/var/requires_power = 1\n/area/hall\n/area/lab/requires_power = 0\n";
  CHECK(edit(walled("ga++ll")).empty());
}

TEST_CASE("An APC may name its area by that area's name", "[check]") {
  const auto naming = [](const std::string& name) {
    return "/obj/machinery/power/apc{areastring = \"" + name + "\"}," + smart_cable + "/area/hall";
  };
  Legend legend = grid;
  legend.insert({{'l', "/turf/floor,/area/lab"},
                 {'1', naming("Lab")},
                 {'2', "/obj/pen," + naming("Lab")},
                 {'3', naming("Lba")}});
  const Edit edit{walled("ga1l"),
                  {},
                  legend,
                  "/area/hall/name = \"Hall\"\n/area/lab/name = "
                  "\"Lab\"\n/obj/machinery/power/apc/var/areastring\n"};
  CHECK(edit(walled("ga2l")).empty());
  CHECK(edit(walled("ga3l")) == "apc-count");
}

TEST_CASE("Rubbish that reached an outlet still does", "[check]") {
  const Edit edit{{".......", ".b~>~o.", "...u...", "......."}, {}, chutes};
  const auto with_line = [&](const std::string& line, const std::string& under = "...u...") {
    return edit({".......", line, under, "......."});
  };
  CHECK(with_line(".b~<~o.") == "disposal-flow");
  CHECK(with_line(".b~>.o.") == "disposal-flow | pipe-cut disposal-flow");
  CHECK(with_line(".d~>~o.") == "disposal-flow | pipe-cut disposal-flow");
  CHECK(with_line(".B~>~o.") == "unwired");
  CHECK(with_line(".b~~~o.") == "disposal-flow | pipe-cut disposal-flow");
  CHECK(with_line(".b~~~o.", ".......").empty());
  CHECK(with_line("..b>~o.").empty());
  CHECK(with_line(".b~>~o.", ".B.u...") == "unwired");
  CHECK(with_line(".b~>~o.", ".u.u...") == "unwired");
  CHECK_THAT(
      Edit({edit.before, {".......", ".b~<~o.", "...u...", "......."}, chutes}).as_change().text,
      has("at (4,3,1): rubbish from the bin at (4,2,1) comes out of the bin at (2,3,1), and no "
          "longer reaches (6,3,1)"));
}

TEST_CASE("Mail that reached its office still does", "[check]") {
  const auto edited = [](char from, char to, char office = 'u') {
    const auto map = [](char sorter, char under) {
      return Rows{".......", fmt::format(".b~{}~o.", sorter), fmt::format("...{}...", under),
                  "......."};
    };
    return Edit{map(from, 'u'), map(to, office), chutes}.warnings();
  };
  CHECK(edited('m', '>') == "disposal-flow");
  CHECK(edited('m', 'e') == "disposal-flow");
  CHECK(edited('h', 'e') == "disposal-flow");
  CHECK(edited('m', 'n').empty());
  CHECK(edited('>', 'm').empty());
  CHECK(edited('m', '~', '.').empty());
}

TEST_CASE("Pipes that lead into a ring do not stall the flow", "[check]") {
  Legend legend = chutes;
  for (const auto& [key, dir] : {std::pair('r', 6), {'7', 10}, {'J', 9}, {'L', 5}})
    legend[key] = chute_pipe(fmt::format("segment{{dir = {}}}", dir));
  legend['L'] += "," + legend['~'];
  CHECK_THAT(Edit({{"......", "......", ".b~o..", "......"},
                   {"......", "..r7..", ".bLJ..", "......"},
                   legend})
                 .as_change()
                 .text,
             has("disposal-flow"));
}

TEST_CASE("A button and its door keep each other", "[check]") {
  const Edit edit{{".bss...."}, {}, controls};
  CHECK(edit({".xss...."}) == "link-broken");
  CHECK(edit({"..ss...."}) == "link-broken");
  CHECK(edit({".b......"}) == "link-broken");
  CHECK(edit({".bsn...."}) == "link-broken");
  CHECK(edit({".bss..S."}) == "link-broken");
  CHECK(edit({".bss..B."}) == "link-broken");
  CHECK(edit({".bss..v."}) == "link-broken");
  CHECK(edit({".bss..h."}) == "link-broken");
  for (const char* sound : {"........", "b.ss....", ".bs.....", ".BSS....", ".bssb...", ".bss.BS.",
                            ".bss.vw.", ".bss..k."}) {
    CAPTURE(sound);
    CHECK(edit({sound}).empty());
  }
  CHECK(Edit{{".b.."}, {"..b."}, controls}.warnings().empty());
  CHECK(Edit{{"bsn."}, {"bns."}, controls}.warnings().empty());

  Edit coded = edit;
  coded.more['t'] = "/obj/machinery/door/poddoor/vault";
  coded.code =
      "/obj/var/id\n/obj/machinery/door/density = "
      "1\n/obj/machinery/button\n/obj/machinery/door/poddoor/vault/id = \"vault\"\n";
  CHECK(coded({".bss.Bt."}).empty());
  CHECK(coded({".bss..t."}) == "link-broken");
  CHECK(coded({".bss..n."}) == "link-broken");
  coded.more['i'] = "/obj/machinery/button";
  CHECK(coded({".bss..i."}) == "link-broken");
}

TEST_CASE("A new id or camera tag is not one that the map has elsewhere", "[check]") {
  const Edit edit{{".BSC............"}, {}, controls};
  CHECK(edit({".BSC........BS.."}) == "id-clash");
  CHECK(edit({".BSC........bs.."}).empty());
  CHECK(edit({"...C........BS.."}).empty());
  CHECK(edit({".BSCBS.........."}).empty());
  CHECK(edit({".BSC..........C."}) == "id-clash");
  CHECK(edit({".BSC..........c."}).empty());
  CHECK(edit({".BS...........C."}).empty());
}

TEST_CASE("A link between two sites is tried in every pair of their variants", "[check]") {
  Room room{{"b.......s"}, {{1, 1}}, {{"b"}, {"B"}}, controls};
  Project project = room.project();
  project.add("map.dmm", draw({"1.......2"}, {{'1', "/obj/i," + controls.at('b')},
                                              {'2', "/obj/j," + controls.at('s')}}));
  project.add("other.dmm", draw({"12"}, {{'1', "/obj/x," + controls.at('s')},
                                         {'2', "/obj/x," + controls.at('S')}}));
  project.config(insertion() + "," +
                 insertion(R"("submaps_dmm": "other.dmm", "marker_insert": "/obj/j")"));
  CHECK_THAT(project.check().found(), has("link-broken"));
}

}  // namespace mapgraft::test
