// The warnings that a rules file may name. `./dev generate` writes this from tools/check/lints/.
#pragma once

#include "base/words.hpp"

namespace mapgraft {

constexpr Words warning_names =
    "breach apc-count area-changed power-cut pipe-cut door-blocked in-wall mount-without-wall "
    "mounts-overlap duplicate path-cut sealed-room dead-end unwired disposal-flow link-broken "
    "id-clash ladder-broken access-changed unlit spawn-trapped room-overwritten required-missing "
    "loot-range site-erased run-warning site-unserved site-too-late no-site marker-near-miss "
    "variant-never-picked variants-share-name dialect-moves-box modules-off room-file-missing "
    "landmark-missing room-never-loads room-wrong-size merge-marker edit-hidden submap-alone "
    "config-without-map variants-overlap box-cuts-variant variant-unmarked sites-overlap "
    "bare-name max-size max-submaps maintenance-only one-per-area equipment-replaced "
    "airlock-changed ai-camera original-variant original-contents types-stale unknown-type "
    "unknown-var missing-sprite unread-code matches-nothing unknown-name";

}  // namespace mapgraft
