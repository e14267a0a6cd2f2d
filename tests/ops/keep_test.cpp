#include "support/tests.hpp"

namespace mapgraft::test {

TEST_CASE("The objects under keep stay where the others go", "[ops]") {
  const std::string wiring =
      "/obj/structure/cable,/obj/machinery/atmospherics/pipe/simple,/obj/structure/disposalpipe/"
      "trunk,"
      "/obj/machinery/power/apc,/obj/machinery/atmospherics/unary/vent_pump,/obj/machinery/"
      "disposal";
  const auto cell_with = [&](const std::string& keys, const std::string& turf = "/turf/new") {
    Project project({{"map.dmm", draw({"i"}, {{'i', "/obj/i,/obj/light/small," + wiring +
                                                        ",/obj/machinery/portable_atmospherics"}})},
                     {"pool.dmm", draw({"x"}, {{'x', R"(/obj/x{name = "a"},/obj/new,)" + turf}})}});
    const Answer roll = project.config(insertion(keys + R"(, "remove_markers": true)")).run();
    return roll.ok ? replaced(roll.cell(1, 1), wiring, "WIRING") : roll.error;
  };
  CHECK(cell_with(R"("keep": [])") == "/obj/new,/turf/new,/area/hall");
  CHECK(cell_with(R"("keep": "wiring")") == "WIRING,/obj/new,/turf/new,/area/hall");
  CHECK(cell_with(R"("keep": ["/obj/light", "wiring"])") ==
        "/obj/light/small,WIRING,/obj/new,/turf/new,/area/hall");
  CHECK(cell_with(R"("keep": ["/obj/light"], "map_objects": "drop")", "/turf/template_noop") ==
        "/obj/light/small,/obj/new,/turf/floor,/area/hall");
  CHECK_THAT(cell_with(R"("keep": "wiring")", "/turf/template_noop"),
             has("/obj/light/small,WIRING,/obj/machinery/portable"));
  CHECK_THAT(cell_with(R"("map_objects": "drop", "variants": {"a": {"map_objects": "keep"}})"),
             has("WIRING"));
  CHECK_THAT(cell_with(R"("keep": "wires")"), has("\"wiring\" or the type of an object"));
  CHECK_THAT(cell_with(R"("keep": "/turf/floor")"), has("the type of an object"));
}

TEST_CASE("Objects are dropped only inside drop_box, which turns with its variant", "[ops]") {
  Project project({{"map.dmm", draw({"it"}, {{'i', "/obj/i,/obj/table"}, {'t', "/obj/table"}})},
                   {"pool.dmm", draw({"x "}, {{'x', loose("/obj/x")}})}});
  project.config(insertion(
      R"("submap_size_x": 2, "map_objects": "drop", "drop_box": [2, 1, 2, 1], "mirror": "x")"));
  for (const bool mirror : {false, true}) {
    const Answer roll =
        project.run(fmt::format(R"("pick": {{"1": "1+0{}"}})", mirror ? "+mirror" : ""));
    CHECK(contains(roll.cell(1, 1), "/obj/table") == !mirror);
    CHECK(contains(roll.cell(2, 1), "/obj/table") == mirror);
  }
}

}  // namespace mapgraft::test
