/turf
	icon = 'icons/turfs.dmi'

/turf/space
	icon_state = "space"

/turf/template_noop
	icon_state = "noop"

/turf/simulated
	floor
		icon_state = "floor"

		plating/icon_state = "plating"
		grass/icon_state = "grass"
		stone/icon_state = "flagstones"
		chasm/icon_state = "chasm"

	wall
		icon_state = "wall"
		density = TRUE
		opacity = TRUE

		stone/icon_state = "masonry"

	mineral
		icon_state = "rock"
		density = TRUE
		opacity = TRUE
