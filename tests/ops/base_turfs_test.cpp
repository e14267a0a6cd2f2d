#include "support/game.hpp"

namespace mapgraft::test {
namespace {

constexpr const char* game_with_base_turfs = R"(
/turf/var/baseturfs = /turf/baseturf_bottom
/turf/baseturf_bottom
/turf/open/space
/turf/open/sand/baseturfs = /turf/open/sand
/turf/open/plating
/turf/open/tiles/baseturfs = /turf/open/plating
/turf/open/glass/baseturfs = list(/turf/open/space, /turf/open/plating)
/turf/closed/rock/baseturfs = /turf/open/sand
/obj/modular_map_root { var/config_file = "m.toml"; var/key = "a" }
)";

// The turf that a module's turf becomes, over the map's.
std::string stacked(const std::string& of_module, const std::string& of_map,
                    const char* code = game_with_base_turfs) {
  Project project({{"game.dme", code},
                   {"m.toml", "rooms.a.modules = ['one.dmm']"},
                   {"map.dmm", draw({"r"}, {{'r', "/obj/modular_map_root," + of_map}})},
                   {"one.dmm", draw({"c"}, {{'c', "/obj/modular_map_connector," + of_module}})}});
  const Answer from_code = project.run(R"("seed": 1, "modules": true)");
  project.add("mapgraft.types.json", Game(project).types_file().text);
  CHECK(project.run(R"("seed": 1, "modules": true)").text == from_code.text);
  return replaced(replaced(from_code.cell(1, 1), "/obj/modular_map_connector,", ""), ",/area/hall",
                  "");
}

}  // namespace

TEST_CASE("A module's turf is stacked on the map's, as the game's loader does it", "[ops]") {
  CHECK(stacked("/turf/open/tiles", "/turf/closed/rock") ==
        "/turf/open/tiles{baseturfs = list(/turf/open/sand,/turf/open/plating)}");
  CHECK(stacked("/turf/open/glass", "/turf/open/tiles") ==
        "/turf/open/glass{baseturfs = "
        "list(/turf/baseturf_bottom,/turf/open/plating,/turf/open/tiles,/turf/open/plating)}");
  CHECK(stacked("/turf/open/plating", "/turf/closed/rock{baseturfs = list(/turf/open/space)}") ==
        "/turf/open/plating{baseturfs = list(/turf/open/space)}");
  CHECK(stacked("/turf/open/plating{baseturfs = /turf/open/space; dir = 4}", "/turf/closed/rock") ==
        "/turf/open/plating{baseturfs = list(/turf/open/sand); dir = 4}");
}

TEST_CASE("No base turfs are written where the type's own are right", "[ops]") {
  CHECK(stacked("/turf/open/sand", "/turf/template_noop") == "/turf/open/sand");
  CHECK(stacked("/turf/template_noop", "/turf/closed/rock") == "/turf/closed/rock");
  CHECK(stacked("/turf/open/tiles", "/turf/closed") == "/turf/open/tiles");
  CHECK(stacked("/turf/open/tiles", "/turf/closed/rock",
                R"(/obj/modular_map_root { var/config_file = "m.toml"; var/key = "a" })") ==
        "/turf/open/tiles");
}

}  // namespace mapgraft::test
