#include "map/atom.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

const std::string button_and_door =
    R"(/obj/machinery/button{id = "safe"},/obj/machinery/door/poddoor{id = "safe"})";

// Three sites, and one more cell. The only variant has these atoms.
Project three_copies(const std::string& atoms, const std::string& on_map = "/obj/pen",
                     const std::string& keys = "") {
  return Project({{"map.dmm", draw({"iiim"}, {{'i', "/obj/i"}, {'m', on_map}})},
                  {"pool.dmm", draw({"x"}, {{'x', "/obj/x," + atoms}})}})
      .config(insertion(keys));
}

// The values of all vars on the first three cells, with a bar between cells.
std::string values_in(const Answer& answer) {
  std::vector<std::string> cells(3);
  for (int x = 1; x <= 3; ++x) {
    for_each_atom(answer.map().tile_at({x, 1, 1}), [&](const Atom& atom) {
      for (const Var& var : atom.vars()) cells[static_cast<size_t>(x - 1)] += var.value;
    });
  }
  return replaced(replaced(joined(cells, "|"), "\"\"", " "), "\"", "");
}

}  // namespace

TEST_CASE("Each further copy of a variant gets ids of its own", "[ops]") {
  const std::pair<std::string, std::string> cases[] = {
      {button_and_door, "safe safe|safe_2 safe_2|safe_3 safe_3"},
      {R"(/obj/machinery/door_control{id = "a"},/obj/machinery/door/poddoor{id_tag = "a"})",
       "a a|a_2 a_2|a_3 a_3"},
      {R"(/obj/machinery/conveyor{id = "a"},/obj/machinery/conveyor_switch{id = "a"})",
       "a a|a_2 a_2|a_3 a_3"},
      {R"(/obj/machinery/flasher{id = "a"},/obj/machinery/button/flasher{id = "a"})",
       "a a|a_2 a_2|a_3 a_3"},
      {"/obj/machinery/conveyor{id = 7},/obj/machinery/conveyor_switch{id = 7}",
       "77|7_2 7_2|7_3 7_3"},
      {R"(/obj/machinery/camera{c_tag = "Lab"})", "Lab|Lab #2|Lab #3"},
      {R"(/obj/machinery/embedded_controller{id_tag = "dock"},/obj/machinery/door{id_tag = "dock_inner"})",
       "dock dock_inner|dock_2 dock_2_inner|dock_3 dock_3_inner"},
      {R"(/obj/machinery/pad{map_pad_id = "a"},/obj/machinery/pad{map_pad_link_id = "a"})",
       "a a|a_2 a_2|a_3 a_3"},
      {R"(/obj/machinery/lock/button{idSelf = "a"},/obj/machinery/lock/panel{idSelf = "a"})",
       "a a|a_2 a_2|a_3 a_3"},
      {R"(/obj/machinery/sensor{chamber_id = "a"},/obj/machinery/alarm{chamber_id = "a"})",
       "a a|a_2 a_2|a_3 a_3"},
      {R"(/obj/docking_port/mobile{id = "a"},/obj/machinery/computer{shuttleId = "a"})",
       "a a|a a|a a"},
      // One end alone belongs to something else, and so may a var that is no link.
      {R"(/obj/machinery/door/poddoor{id = "a"},/obj/machinery/door/airlock{id = "a"})",
       "a a|a a|a a"},
      {"/obj/machinery/conveyor{id = 1},/obj/machinery/lever{id = 1},/obj/machinery/conveyor",
       "11|11|11"},
      {R"(/obj/item/vial{reagent_id = "a"},/obj/structure/vat{reagent_id = "a"})", "a a|a a|a a"}};
  for (const auto& [atoms, wanted] : cases) CHECK(values_in(three_copies(atoms).run()) == wanted);
}

TEST_CASE("An id that the map uses too stays, and a new one avoids the map's", "[ops]") {
  const auto beside = [](const std::string& id) {
    return values_in(
        three_copies(button_and_door, "/obj/machinery/button{id = \"" + id + "\"}").run());
  };
  CHECK(beside("safe") == "safe safe|safe safe|safe safe");
  CHECK(beside("safe_2") == "safe safe|safe_3 safe_3|safe_4 safe_4");
}

TEST_CASE("A config can share ids on purpose", "[ops]") {
  const auto sharing = [](const std::string& value) {
    const std::string atoms = button_and_door + R"(,/obj/machinery/camera{c_tag = "Lab"})";
    return values_in(three_copies(atoms, "/obj/pen", R"("share_ids": )" + value).run());
  };
  CHECK(sharing("true") == "safe safe Lab|safe safe Lab|safe safe Lab");
  CHECK(sharing(R"(["safe"])") == "safe safe Lab|safe safe Lab #2|safe safe Lab #3");
  CHECK(sharing("false") == "safe safe Lab|safe_2 safe_2 Lab #2|safe_3 safe_3 Lab #3");
}

TEST_CASE("A copy keeps its ids through a turn and a replay, and has no hidden var", "[ops]") {
  const Project project =
      three_copies(button_and_door, "/obj/pen", R"("rotate": true, "chance": 70)");
  for (int seed = 0; seed < 20; ++seed) {
    const Answer answer = project.roll(seed);
    std::map<std::string, int> uses;
    for (int x = 1; x <= 3; ++x) {
      for_each_atom(answer.map().tile_at({x, 1, 1}), [&](const Atom& atom) {
        if (const auto id = atom.var("id")) ++uses[std::string(*id)];
      });
    }
    for (const auto& [id, count] : uses) CHECK(count == 2);
    CHECK((uses.empty() || uses.contains("\"safe\"")));
    CHECK_THAT(answer.text, !has("#"));
    CHECK(project.run(R"("replay": )" + answer.report_text).text == answer.text);
  }
}

}  // namespace mapgraft::test
