// Try `mapgraft types examples --var name --define 'STATION_NAME="Pear"'`.
#ifndef STATION_NAME
#define STATION_NAME "Quince Station"
#endif

#define CELL 32

#define PIPE_LAYER (TURF_LAYER + 0.2)
#define CABLE_LAYER (TURF_LAYER + 0.4)
#define TABLE_LAYER (OBJ_LAYER - 0.2)
#define DOOR_LAYER (OBJ_LAYER + 0.1)
#define MOUNT_LAYER (OBJ_LAYER + 0.2)

/// Declares a type for each wall that a thing can hang on.
#define ON_EACH_WALL(path, reach) \
	##path/directional/north { dir = NORTH; pixel_y = reach }; \
	##path/directional/east { dir = EAST; pixel_x = reach }; \
	##path/directional/south { dir = SOUTH; pixel_y = -reach }; \
	##path/directional/west { dir = WEST; pixel_x = -reach }

/// Declares the two markers of one submap.
#define SUBMAP(id) \
	/obj/effect/map_effect/marker/mapmanip/submap/extract/##id { name = #id }; \
	/obj/effect/map_effect/marker/mapmanip/submap/insert/##id { name = #id }
