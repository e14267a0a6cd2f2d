/obj/effect/map_effect/marker
	icon_state = "marker"
	invisibility = 101

/obj/effect/map_effect/marker/mapmanip/submap/extract
	var/weight = 1
	var/singleton_id

SUBMAP(warehouse)
SUBMAP(bench)
SUBMAP(chamber)

/// The two markers of /tg/'s modular maps.
/obj/modular_map_root
	icon_state = "marker"
	invisibility = 101
	var/config_file
	var/key

/obj/modular_map_root/outpost
	config_file = "strings/modular_maps/outpost.toml"

/obj/modular_map_connector
	icon_state = "marker"
	invisibility = 101

/// A site of Colonial Marines' nightmare.
/obj/effect/landmark/nightmare
	icon_state = "marker"
	invisibility = 101
	var/insert_tag
