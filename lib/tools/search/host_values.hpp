// A `when` can read values that the host may set to anything. This picks the ones worth trying.
#pragma once

#include <set>
#include <vector>

#include "roll/engine/plan.hpp"

namespace mapgraft {

// Every `when` of the plan.
std::vector<const Expression*> conditions_of(const Plan& plan);

// The names that a config sets, by tags or by a Set, each with all the values that it gives them.
using ConfigValues = std::map<std::string, std::set<Value>>;
ConfigValues config_values(const Plan& plan);

// Those of them that depend on which variants are picked: the tags, and what nested configs set.
std::set<std::string> tags_of(const Plan& plan);

// `base`, with each combination of the values that a config can give these names. A name may also
// be left as it is. The first name changes fastest, and is left as it is first.
std::vector<Values> combinations_of(const ConfigValues& names, const Values& base);

// Whether a `when` is false whatever the host sets, given that each name of the config has one of
// its values or none.
bool is_never_true(const std::optional<Expression>& when, const ConfigValues& names = {},
                   const std::set<std::string>& unset = {});

// A chooser's state, from `first` on, whose dice make the `when` true; or else `first`. It adds to
// `effort`, and gives up when that is too great. `salt` is as for `dice_of_condition`.
uint64_t load_dice(const std::optional<Expression>& when, uint64_t salt, const Values& values,
                   uint64_t first, uint64_t& effort);

// The first set is `given`. The others add values for the names that a `when` reads and that are
// neither given nor set by the config. Each such name is tried on both sides of each value at which
// a comparison in its `when` changes its answer.
std::vector<Values> value_sets_to_try(const Plan& plan, const Values& given);

}  // namespace mapgraft
