// A `when` can read values that the host may set to anything. This picks the ones worth trying.
#pragma once

#include <vector>

#include "engine/plan.hpp"

namespace mapgraft {

// Every `when` of the plan.
std::vector<const Expression*> conditions_of(const Plan& plan);

// The first set is `given`. The others add values for the names that a `when` reads and that are
// neither given nor tags. Each such name is tried on both sides of the constants in its `when`.
std::vector<Values> value_sets_to_try(const Plan& plan, const Values& given);

}  // namespace mapgraft
