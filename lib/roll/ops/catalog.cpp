#include "roll/ops/catalog.hpp"

namespace mapgraft {

// Each of these is defined in its operation's own file.
ReadOperation read_submap_extract_insert, read_repeat_manipulations, read_random_orientation,
    read_mazegen_hauberk, read_place, read_replace, read_fill, read_room, read_board_layout,
    read_modular_maps, read_choose, read_set;

namespace {

constexpr OperationType catalog[] = {
    {"SubmapExtractInsert", read_submap_extract_insert},
    {"RepeatManipulations", read_repeat_manipulations},
    {"RandomOrientation", read_random_orientation},
    {"MazegenHauberk", read_mazegen_hauberk},
    {"Place", read_place},
    {"Replace", read_replace},
    {"Fill", read_fill},
    {"Room", read_room},
    {"BoardLayout", read_board_layout},
    {"ModularMaps", read_modular_maps},
    {"Choose", read_choose},
    {"Set", read_set},
};

}  // namespace

std::span<const OperationType> operation_types() { return catalog; }

}  // namespace mapgraft
