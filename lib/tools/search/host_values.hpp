// A `when` can read values that the host may set to anything. This picks the ones worth trying.
#pragma once

#include <set>
#include <vector>

#include "roll/engine/plan.hpp"

namespace mapgraft {

// Every `when` of the plan.
std::vector<const Expression*> conditions_of(const Plan& plan);

// Every tag that a variant of the plan sets.
std::set<std::string> tags_of(const Plan& plan);

// Whether a `when` is false whatever the host sets, given that each tag is either true or unset.
bool is_never_true(const std::optional<Expression>& when, const std::set<std::string>& tags = {},
                   const std::set<std::string>& unset = {});

// A chooser's state, from `first` on, whose dice make the `when` true; or else `first`. It adds to
// `effort`, and gives up when that is too great. `salt` is as for `dice_of_condition`.
uint64_t load_dice(const std::optional<Expression>& when, uint64_t salt, const Values& values,
                   uint64_t first, uint64_t& effort);

// The first set is `given`. The others add values for the names that a `when` reads and that are
// neither given nor tags. Each such name is tried on both sides of each value at which
// a comparison in its `when` changes its answer.
std::vector<Values> value_sets_to_try(const Plan& plan, const Values& given);

}  // namespace mapgraft
