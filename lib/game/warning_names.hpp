// The names of the warnings that `check` gives for maps. Users' rules files hold them, so a name
// never changes once it is released.
#pragma once

#include <array>
#include <string_view>

namespace mapgraft::lint {

constexpr std::string_view variants_overlap = "variants-overlap";
constexpr std::string_view sites_overlap = "sites-overlap";
constexpr std::string_view site_unserved = "site-unserved";
constexpr std::string_view site_too_late = "site-too-late";
constexpr std::string_view no_site = "no-site";
constexpr std::string_view marker_near_miss = "marker-near-miss";
constexpr std::string_view variant_never_picked = "variant-never-picked";
constexpr std::string_view config_without_map = "config-without-map";
constexpr std::string_view dialect_moves_box = "dialect-moves-box";
constexpr std::string_view modules_off = "modules-off";
constexpr std::string_view run_warning = "run-warning";
constexpr std::string_view max_size = "max-size";
constexpr std::string_view max_submaps = "max-submaps";
constexpr std::string_view maintenance_only = "maintenance-only";
constexpr std::string_view one_per_area = "one-per-area";
constexpr std::string_view equipment_replaced = "equipment-replaced";
constexpr std::string_view airlock_changed = "airlock-changed";
constexpr std::string_view ai_camera = "ai-camera";
constexpr std::string_view original_variant = "original-variant";
constexpr std::string_view original_contents = "original-contents";
constexpr std::string_view dead_end = "dead-end";
constexpr std::string_view path_cut = "path-cut";
constexpr std::string_view unknown_type = "unknown-type";
constexpr std::string_view unknown_var = "unknown-var";
constexpr std::string_view missing_sprite = "missing-sprite";
constexpr std::string_view types_stale = "types-stale";
constexpr std::string_view unread_code = "unread-code";
constexpr std::string_view breach = "breach";
constexpr std::string_view power_cut = "power-cut";
constexpr std::string_view pipe_cut = "pipe-cut";
constexpr std::string_view apc_count = "apc-count";
constexpr std::string_view sealed_room = "sealed-room";
constexpr std::string_view door_blocked = "door-blocked";
constexpr std::string_view in_wall = "in-wall";
constexpr std::string_view mount_without_wall = "mount-without-wall";
constexpr std::string_view duplicate = "duplicate";
constexpr std::string_view area_changed = "area-changed";
constexpr std::string_view required_missing = "required-missing";
constexpr std::string_view loot_range = "loot-range";
constexpr std::string_view site_erased = "site-erased";
constexpr std::string_view box_cuts_variant = "box-cuts-variant";
constexpr std::string_view matches_nothing = "matches-nothing";
constexpr std::string_view unknown_name = "unknown-name";
constexpr std::string_view bare_name = "bare-name";
constexpr std::string_view variant_unmarked = "variant-unmarked";
constexpr std::string_view variants_share_name = "variants-share-name";
constexpr std::string_view submap_alone = "submap-alone";

// The names that a rules file may give a level, or waive.
inline constexpr std::array all = {
    variants_overlap,
    sites_overlap,
    site_unserved,
    site_too_late,
    no_site,
    marker_near_miss,
    variant_never_picked,
    config_without_map,
    dialect_moves_box,
    modules_off,
    run_warning,
    max_size,
    max_submaps,
    maintenance_only,
    one_per_area,
    equipment_replaced,
    airlock_changed,
    ai_camera,
    original_variant,
    original_contents,
    dead_end,
    path_cut,
    unknown_type,
    unknown_var,
    missing_sprite,
    types_stale,
    unread_code,
    breach,
    power_cut,
    pipe_cut,
    apc_count,
    sealed_room,
    door_blocked,
    in_wall,
    mount_without_wall,
    duplicate,
    area_changed,
    required_missing,
    loot_range,
    site_erased,
    box_cuts_variant,
    matches_nothing,
    unknown_name,
    bare_name,
    variant_unmarked,
    variants_share_name,
    submap_alone,
};

}  // namespace mapgraft::lint
