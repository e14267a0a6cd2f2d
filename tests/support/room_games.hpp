// A small game with each family's room system, and its map at `room_map`.
#pragma once

#include "base/text.hpp"
#include "support/project.hpp"

namespace mapgraft::test {

constexpr const char* room_map = "maps/m/m.dmm";

inline std::string landmark(const std::string& tag) {
  return fmt::format(R"(/obj/effect/landmark/nightmare{{insert_tag = "{}"}})", tag);
}

inline std::string room_with(const std::string& atoms) { return draw({"x"}, {{'x', atoms}}); }

// The landmarks "a" and "b_c" stand on (1,1) and (2,1). `nodes` is its nightmare.json.
inline Project nightmare_game(const std::string& nodes) {
  return Project(
      {{"game.dme", ""},
       {"maps/m.json",
        R"({"map_path": "m", "map_file": "m.dmm", "nightmare_path": "maps/Nightmare/m/"})"},
       {room_map, draw({"ab."}, {{'a', landmark("a")}, {'b', landmark("b_c")}})},
       {"maps/m/one.dmm", room_with("/obj/one")},
       {"maps/m/two.dmm", room_with(loose("/obj/two"))},
       {"maps/m/wide.dmm", draw({"ww"}, {{'w', "/obj/wide"}})},
       {"maps/m/set/3.red.dmm", room_with("/obj/red")},
       {"maps/m/set/1+blue.dmm", room_with("/obj/blue")},
       {"maps/Nightmare/m/nightmare.json", nodes}});
}

// `rows` may have the spawners s, of 1x1, and l, which lists the room "one". The files are one.dmm
// and two.dmm, and `code` declares their types.
inline Project random_room_game(const std::string& code,
                                const std::vector<std::string>& rows = {"s"}) {
  const std::string types = R"(
/obj/effect/spawner/room
	var/room_width = 1
	var/room_height = 1
	var/list/rooms = list()
/obj/effect/spawner/room/small
/obj/effect/spawner/room/listed/rooms = list("one")
/datum/map_template/random_room
	var/mappath
	var/room_id
	var/centerspawner = FALSE
	var/template_width = 1
	var/template_height = 1
	var/weight = 10
	var/stock = 1
)";
  return Project({{"game.dme", "#include \"rooms.dm\"\n"},
                  {"rooms.dm", types + code},
                  {room_map, draw(rows, {{'s', "/obj/effect/spawner/room/small,/obj/old"},
                                         {'l', "/obj/effect/spawner/room/listed"}})},
                  {"one.dmm", room_with("/obj/one,/turf/new,/area/template_noop")},
                  {"two.dmm", room_with(loose("/obj/two"))}});
}

// Its map has /obj/old on three cells, and its templates are in the folder t/.
inline Project automapper_game(const std::string& toml) {
  return Project({{"game.dme", "#include \"automapper.dm\"\n"},
                  {"automapper.dm",
                   "/world/area = /area/space\n/world/turf = /turf/space\n"
                   "/datum/controller/subsystem/automapper/var/config_file = \"list.toml\"\n"},
                  {"list.toml", toml},
                  {room_map, draw({"ooo"}, {{'o', "/obj/old"}})},
                  {"t/real.dmm", room_with("/obj/real,/turf/new,/area/new")},
                  {"t/no_area.dmm", room_with("/obj/bare,/turf/new,/area/template_noop")},
                  {"t/loose.dmm", room_with(loose("/obj/loose"))}});
}

}  // namespace mapgraft::test
