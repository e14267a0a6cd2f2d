// Reads an insertion's pool from its submap files.
#pragma once

#include <optional>

#include "roll/engine/insertion.hpp"
#include "roll/engine/plan_reader.hpp"
#include "roll/engine/pool.hpp"

namespace mapgraft {

// `rotate` and `mirror`, of an operation or of one variant.
TurnKeys read_turn_keys(Fields& fields);

// Reads the key `share_ids` into an insertion.
Insertion with_shared_ids(Insertion insertion, Fields& fields);

// With no marker each file is one variant. With one, `size` is that of every variant. `anchor` is
// the path of the anchor marker, or "". This also reads the keys `variants` and `nested`.
Pool read_pool(Fields& fields, const Setting& files, const std::optional<Setting>& marker,
               Size size, const std::string& anchor, PlanReader& reader);

}  // namespace mapgraft
