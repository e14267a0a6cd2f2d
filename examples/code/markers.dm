/obj/effect/map_effect/marker
	icon_state = "marker"
	invisibility = 101

/obj/effect/map_effect/marker/mapmanip/submap/extract
	var/weight = 1
	var/singleton_id

SUBMAP(warehouse)
SUBMAP(bench)
SUBMAP(chamber)
