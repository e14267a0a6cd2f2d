/obj
	icon = 'icons/objects.dmi'

/obj/item/paper
	icon_state = "paper"
	var/info = ""

/obj/item/paper/verb/read()
	set src in view(1)
	usr << "It says: [info ? info : "nothing"]."

/obj/item/weldingtool
	icon_state = "welder"

/obj/item/wrench
	icon_state = "wrench"

/obj/structure
	density = TRUE

	altar/icon_state = "altar"
	closet/icon_state = "closet"
	closet/coffin/icon_state = "coffin"
	closet/crate/icon_state = "crate"
	mineral_door { icon_state = "wooden_door"; layer = DOOR_LAYER }
	rack { icon_state = "rack"; layer = TABLE_LAYER }
	reagent_dispensers/fueltank/icon_state = "tank"
	statue/icon_state = "statue"
	table { icon_state = "table"; layer = TABLE_LAYER }

	bed { icon_state = "bed"; density = FALSE }
	chair { icon_state = "chair"; density = FALSE }
	flora/bush { icon_state = "bush"; density = FALSE }

/obj/structure/cable
	icon = 'icons/cables.dmi'
	icon_state = "0-1"
	density = FALSE
	layer = CABLE_LAYER

/// A diagonal dir means that a window fills its cell.
/obj/structure/window/full
	icon_state = "window"
	dir = NORTHEAST

/obj/effect/spawner/window
	icon_state = "window"

/obj/effect/spawner/window/New()
	new /obj/structure/window/full(loc)
	del(src)

/obj/machinery/atmospherics/pipe/simple
	icon_state = "pipe"
	layer = PIPE_LAYER

/obj/machinery/door/airlock
	icon_state = "airlock"
	density = TRUE
	layer = DOOR_LAYER

/obj/machinery/door/airlock/external
	icon_state = "external_airlock"

/obj/machinery/hydroponics
	icon_state = "planter"
	density = TRUE

/obj/machinery/light
	icon_state = "light"
	layer = MOUNT_LAYER

ON_EACH_WALL(/obj/machinery/light, 0)

/obj/machinery/power/apc
	icon_state = "apc"
	layer = MOUNT_LAYER

ON_EACH_WALL(/obj/machinery/power/apc, (CELL - 8))
