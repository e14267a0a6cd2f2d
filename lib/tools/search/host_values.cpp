#include "tools/search/host_values.hpp"

#include <numeric>
#include <utility>

#include "roll/engine/insertion.hpp"
#include "tools/search/budgets.hpp"

namespace mapgraft {
namespace {

void add_values_around(const Value& constant, std::set<Value>& values) {
  values.insert(constant);
  const auto* number = std::get_if<int64_t>(&constant);
  if (number == nullptr || *number == INT64_MAX) return;
  values.insert({*number - 1, *number + 1});
}

using Candidates = std::map<std::string, std::set<Value>>;

// With arithmetic, a comparison changes its answer at some value other than its constants. This
// finds such values of one name by bisection, with the other names at 1.
void add_turning_points(const Expression& when, const std::string& name, std::set<Value>& found) {
  Values values;
  for (const std::string& other : when.names()) values[other] = int64_t{1};
  const auto signs_at = [&](int64_t number) {
    values[name] = number;
    return when.comparisons(values);
  };
  constexpr size_t most_points = 8;
  size_t points = 0;
  for (const int64_t direction : {1, -1}) {
    int64_t low = 0;
    while (std::abs(low) < int64_t{1} << 40 && points < most_points) {
      int64_t high = low + direction + low / 8;
      const std::string signs = signs_at(low);
      while (signs_at(high) != signs && std::abs(high - low) > 1) {
        const int64_t middle = std::midpoint(low, high);
        (signs_at(middle) == signs ? low : high) = middle;
      }
      if (signs_at(high) != signs) {
        found.insert({low, high});
        ++points;
      }
      low = high;
    }
  }
}

// Tries small numbers for all of its names at once, for a `when` such as "@a + @b == 50".
void add_small_solution(const Expression& when, uint64_t tries, Candidates& candidates) {
  Values values;
  for (const std::string& name : when.names()) values[name] = int64_t{0};
  const uint64_t range = values.size() < 2 ? tries : values.size() == 2 ? 200 : 32;
  for (uint64_t number = 0; number < tries; ++number) {
    uint64_t digits = number;
    for (auto& [name, value] : values)
      value = static_cast<int64_t>(std::exchange(digits, digits / range) % range);
    if (when.distance_from_true(values) != 0) continue;
    for (const auto& [name, value] : values) candidates[name].insert(value);
    return;
  }
}

Candidates candidates_for(const std::vector<const Expression*>& conditions) {
  Candidates candidates;
  std::set<std::string_view> solved;
  uint64_t effort = 0;  // in about nanoseconds
  for (const Expression* when : conditions) {
    constexpr uint64_t tries = 40'000;
    const bool is_to_solve = when->has_arithmetic() && !when->names().empty() &&
                             solved.insert(when->text()).second &&
                             (effort += tries * when->cost()) < budgets::host_values;
    if (is_to_solve) add_small_solution(*when, tries, candidates);
    const std::vector<std::string> names = when->names();
    for (const std::string& name : std::set(names.begin(), names.end())) {
      std::set<Value>& values = candidates[name];
      values.insert({int64_t{0}, int64_t{1}});
      for (const Value& constant : when->constants()) add_values_around(constant, values);
      if (when->has_arithmetic()) values.insert({int64_t{-1000}, int64_t{100'000}});
      if (is_to_solve) add_turning_points(*when, name, values);
    }
  }
  return candidates;
}

// Looks for values that make a condition true. It changes one value at a time, and keeps a change
// if fewer of the comparisons are then wrong.
class ValueSearch {
 public:
  explicit ValueSearch(const Candidates& candidates) : candidates_(candidates) {}

  bool has_budget() const { return effort_ < budgets::host_values; }

  Values improve(Values values, const Expression& goal,
                 const std::vector<const Expression*>& others) {
    Distance nearest = distance(values, goal, others);
    for (Distance before{SIZE_MAX, 0}; nearest < before;) {
      before = nearest;
      for (const auto& [name, options] : candidates_) {
        for (auto option = options.begin(); option != options.end() && has_budget(); ++option) {
          Values tried = values;
          tried[name] = *option;
          if (const Distance found = distance(tried, goal, others); found < nearest) {
            nearest = found;
            values = std::move(tried);
          }
        }
      }
    }
    return values;
  }

 private:
  using Distance = std::pair<size_t, size_t>;  // of the goal, and of the others together

  Distance distance(const Values& values, const Expression& goal,
                    const std::vector<const Expression*>& others) {
    const auto of = [&](const Expression& when) {
      // In about nanoseconds. Arithmetic may throw, which is slow.
      effort_ += when.cost() * (when.has_arithmetic() ? 16 : 1);
      return when.distance_from_true(values);
    };
    effort_ += 64 * values.size();
    Distance result{of(goal), 0};
    for (const Expression* other : others) result.second += of(*other);
    return result;
  }

  const Candidates& candidates_;
  uint64_t effort_ = 0;
};

}  // namespace

std::vector<const Expression*> conditions_of(const Plan& plan) {
  std::vector<const Expression*> conditions;
  for (const Operation* op : plan.all) {
    if (op->info.when) conditions.push_back(&*op->info.when);
  }
  for_each_variant(plan, [&](const Insertion*, const Variant& variant) {
    if (variant.when) conditions.push_back(&*variant.when);
  });
  return conditions;
}

ConfigValues config_values(const Plan& plan) {
  ConfigValues names;
  for_each_variant(plan, [&](const Insertion*, const Variant& it) {
    for (const std::string& tag : it.tags) names[tag].insert(true);
  });
  for (const Operation* op : plan.all) {
    if (const Sets* sets = std::get_if<Sets>(&op->effect)) {
      for (const auto& [name, value] : sets->values) names[name].insert(value);
    }
  }
  return names;
}

std::set<std::string> tags_of(const Plan& plan) {
  std::set<std::string> tags;
  for_each_variant(plan, [&](const Insertion*, const Variant& it) {
    tags.insert(it.tags.begin(), it.tags.end());
  });
  std::vector<const Operations*> waiting =
      list_of(plan.nested, [](auto& it) { return &it.second; });
  while (!waiting.empty()) {
    const Operations& operations = *waiting.back();
    waiting.pop_back();
    for (const auto& op : operations) {
      if (const auto* repeats = std::get_if<Repeats>(&op->effect)) waiting.push_back(repeats->what);
      if (const Sets* sets = std::get_if<Sets>(&op->effect)) {
        for (const auto& [name, value] : sets->values) tags.insert(name);
      }
    }
  }
  return tags;
}

std::vector<Values> combinations_of(const ConfigValues& names, const Values& base) {
  std::vector<Values> all = {base};
  for (const auto& [name, values] : names) {
    const size_t count = all.size();
    for (const Value& value : values) {
      for (size_t i = 0; i < count; ++i) all.emplace_back(Values(all[i]))[name] = value;
    }
  }
  return all;
}

uint64_t load_dice(const std::optional<Expression>& when, uint64_t salt, const Values& values,
                   uint64_t first, uint64_t& effort) {
  if (!when || !when->has_dice()) return first;

  for (uint64_t state = first; effort < budgets::loaded_dice; ++state) {
    effort += when->cost();
    Dice dice = dice_of_condition(state, salt);
    try {
      if (is_true(when->evaluate(values, dice))) return state;
    } catch (const Error&) {
      break;
    }
  }
  return first;
}

bool is_never_true(const std::optional<Expression>& when, const ConfigValues& names,
                   const std::set<std::string>& unset) {
  if (!when) return false;
  const std::vector<std::string> all = when->names();
  ConfigValues read;
  std::set<std::string> unknown;
  size_t combinations = 1;
  for (const std::string& name : std::set(all.begin(), all.end())) {
    if (unset.contains(name)) continue;
    const auto known = names.find(name);
    if (known == names.end() || combinations * (known->second.size() + 1) > budgets::value_sets) {
      unknown.insert(name);
      continue;
    }
    combinations *= read.insert(*known).first->second.size() + 1;
  }
  return std::ranges::none_of(combinations_of(read, {}),
                              [&](const Values& it) { return when->may_be_true(it, unknown); });
}

std::vector<Values> value_sets_to_try(const Plan& plan, const Values& given) {
  const std::vector<const Expression*> conditions = conditions_of(plan);
  Candidates candidates = candidates_for(conditions);
  for (const auto& [name, value] : given) candidates.erase(name);
  for (const auto& [name, values] : config_values(plan)) candidates.erase(name);

  // Past so many combinations, each further name is tried against the given values alone.

  std::vector<Values> value_sets = {given};
  bool has_all = true;
  for (const auto& [name, values] : candidates) {
    has_all = has_all && value_sets.size() * (values.size() + 1) <= budgets::value_sets;
    const size_t bases = has_all ? value_sets.size() : 1;
    for (size_t base = 0; base < bases; ++base) {
      for (const Value& value : values)
        value_sets.emplace_back(Values(value_sets[base]))[name] = value;
    }
  }
  if (has_all) return value_sets;

  // Then each `when` gets values aimed at it: alone, and with as many others true as can be.
  ValueSearch search(candidates);
  for (const Expression* when : conditions) {
    if (!search.has_budget()) break;
    value_sets.push_back(search.improve(given, *when, {}));
    value_sets.push_back(search.improve(value_sets.back(), *when, conditions));
  }
  return value_sets;
}

}  // namespace mapgraft
