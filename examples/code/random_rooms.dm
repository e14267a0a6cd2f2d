// The types of BeeStation's random rooms. annex/annex.dmm has three sites for these.
/obj/effect/spawner/room
	icon_state = "marker"
	invisibility = 101
	var/room_width = 0
	var/room_height = 0
	var/list/rooms = list()

/obj/effect/spawner/room/threexthree
	room_width = 3
	room_height = 3

/datum/map_template
	var/mappath

/datum/map_template/random_room
	var/room_id
	var/template_width = 3
	var/template_height = 3
	var/centerspawner = FALSE
	var/weight = 10
	var/stock = 1

/datum/map_template/random_room/bunks
	room_id = "bunks"
	mappath = "annex/rooms/bunks.dmm"
	stock = 2

/datum/map_template/random_room/greenhouse
	room_id = "greenhouse"
	mappath = "annex/rooms/greenhouse.dmm"
	weight = 5

/datum/map_template/random_room/pantry
	room_id = "pantry"
	mappath = "annex/rooms/pantry.dmm"
