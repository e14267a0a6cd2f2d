// What BYOND itself declares, written as DM. It is read before the .dme.
#include "tools/code/dm/reader.hpp"

namespace mapgraft::dm {

// Codebases hide what only BYOND's compiler can read behind SPACEMAN_DMM, so that is defined too.
std::string_view built_in_declarations() {
  return R"(
#define DM_VERSION 516
#define DM_BUILD 1666
#define SPACEMAN_DMM 1
#define TRUE 1
#define FALSE 0

var/const
  NORTH = 1, SOUTH = 2, EAST = 4, WEST = 8, UP = 16, DOWN = 32
  NORTHEAST = 5, SOUTHEAST = 6, NORTHWEST = 9, SOUTHWEST = 10
  MALE = "male", FEMALE = "female", NEUTER = "neuter", PLURAL = "plural"
  AREA_LAYER = 1, TURF_LAYER = 2, OBJ_LAYER = 3, MOB_LAYER = 4, FLY_LAYER = 5
  EFFECTS_LAYER = 5000, TOPDOWN_LAYER = 10000, BACKGROUND_LAYER = 20000
  FLOAT_LAYER = -1, FLOAT_PLANE = -32767
  TOPDOWN_MAP = 0, ISOMETRIC_MAP = 1, SIDE_MAP = 2, TILED_ICON_MAP = 32768
  BLIND = 1, SEE_MOBS = 4, SEE_OBJS = 8, SEE_TURFS = 16, SEE_SELF = 32, SEE_INFRA = 64
  SEE_PIXELS = 256, SEE_THRU = 512, SEE_BLACKNESS = 1024
  NO_STEPS = 0, FORWARD_STEPS = 1, SLIDE_STEPS = 2, SYNC_STEPS = 3
  BLEND_DEFAULT = 0, BLEND_OVERLAY = 1, BLEND_ADD = 2, BLEND_SUBTRACT = 3, BLEND_MULTIPLY = 4
  BLEND_INSET_OVERLAY = 5
  LONG_GLIDE = 1, RESET_COLOR = 2, RESET_ALPHA = 4, RESET_TRANSFORM = 8, NO_CLIENT_COLOR = 16
  KEEP_TOGETHER = 32, KEEP_APART = 64, PLANE_MASTER = 128, TILE_BOUND = 256, PIXEL_SCALE = 512
  PASS_MOUSE = 1024, TILE_MOVER = 2048
  VIS_INHERIT_ICON = 1, VIS_INHERIT_ICON_STATE = 2, VIS_INHERIT_DIR = 4, VIS_INHERIT_LAYER = 8
  VIS_INHERIT_PLANE = 16, VIS_INHERIT_ID = 32, VIS_UNDERLAY = 64, VIS_HIDE = 128
  MOUSE_INACTIVE_POINTER = 0, MOUSE_ACTIVE_POINTER = 1, MOUSE_DRAG_POINTER = 3
  MOUSE_DROP_POINTER = 4, MOUSE_ARROW_POINTER = 5, MOUSE_CROSSHAIRS_POINTER = 6
  MOUSE_HAND_POINTER = 7

/datum/var/type, parent_type, tag, vars

/atom/var
  name, desc, suffix, text, gender = NEUTER
  x, y, z, loc, pixloc, bounds, contents, verbs, dir = SOUTH, density = 0, opacity = 0
  icon, icon_state, icon_w = 0, icon_z = 0, color, alpha = 255, blend_mode = 0, transform, filters
  appearance, appearance_flags = 0, vis_flags, overlays, underlays, render_source, render_target
  layer = 1, plane = 0, invisibility = 0, luminosity = 0, infra_luminosity = 0
  pixel_x = 0, pixel_y = 0, pixel_w = 0, pixel_z = 0
  maptext, maptext_x = 0, maptext_y = 0, maptext_width = 32, maptext_height = 32
  mouse_opacity = 1, mouse_drop_zone = 0
  mouse_over_pointer = 0, mouse_drag_pointer = 0, mouse_drop_pointer = 1

/atom/movable/var
  bound_x = 0, bound_y = 0, bound_width = 32, bound_height = 32, locs, screen_loc
  step_x = 0, step_y = 0, step_size = 32, glide_size = 0, animate_movement = 1
  particles, vis_contents, vis_locs

/area { parent_type = /atom; layer = 1; luminosity = 1 }
/turf { parent_type = /atom; layer = 2; var/vis_contents, vis_locs }
/obj { parent_type = /atom/movable; layer = 3 }
/mob { parent_type = /atom/movable; layer = 4; density = 1 }
/mob/var/key, ckey, client, group, sight, see_in_dark, see_infrared, see_invisible

/mutable_appearance/parent_type = /image
/image; /icon; /sound; /matrix; /regex; /exception; /database/query; /generator; /particles
/world
	var/area = /area
	var/turf = /turf

/client; /list; /alist; /savefile; /vector; /pixloc; /callee
)";
}

}  // namespace mapgraft::dm
