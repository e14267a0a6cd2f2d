#include "analysis/host_values.hpp"

#include <set>

#include "engine/insertion.hpp"

namespace mapgraft {
namespace {

template <class Visit>
void for_each_variant(const Plan& plan, Visit visit) {
  for (const Insertion* insertion : plan.insertions) {
    for (const Variant& variant : insertion->pool.variants()) visit(variant);
  }
}

void add_values_around(const Value& constant, std::set<Value>& values) {
  values.insert(constant);
  const auto* number = std::get_if<int64_t>(&constant);
  if (number == nullptr || *number == INT64_MAX) return;
  values.insert({*number - 1, *number + 1});
}

using Candidates = std::map<std::string, std::set<Value>>;

Candidates candidates_for(const std::vector<const Expression*>& conditions) {
  Candidates candidates;
  for (const Expression* when : conditions) {
    for (const std::string& name : when->names()) {
      std::set<Value>& values = candidates[name];
      values.insert({int64_t{0}, int64_t{1}});
      for (const Value& constant : when->constants()) add_values_around(constant, values);
      // With arithmetic, a comparison changes its answer at some value other than its constants.
      // These values lie beyond most such points.
      if (when->has_arithmetic()) {
        values.insert({int64_t{-1000}, int64_t{100}, int64_t{1000}, int64_t{100'000}});
      }
    }
  }
  return candidates;
}

// Looks for values that make a condition true. It changes one value at a time, and keeps a change
// if fewer of the comparisons are then wrong.
class ValueSearch {
 public:
  explicit ValueSearch(const Candidates& candidates) : candidates_(candidates) {}

  bool has_budget() const { return effort_ < 1'000'000'000; }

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
  for_each_variant(plan, [&](const Variant& variant) {
    if (variant.when) conditions.push_back(&*variant.when);
  });
  return conditions;
}

std::vector<Values> value_sets_to_try(const Plan& plan, const Values& given) {
  const std::vector<const Expression*> conditions = conditions_of(plan);
  Candidates candidates = candidates_for(conditions);
  for (const auto& [name, value] : given) candidates.erase(name);
  for_each_variant(plan, [&](const Variant& variant) {
    for (const std::string& tag : variant.tags) candidates.erase(tag);
  });

  // Past this many combinations, each further name is tried against the given values alone.
  constexpr size_t most_combinations = 256;
  std::vector<Values> value_sets = {given};
  bool has_all = true;
  for (const auto& [name, values] : candidates) {
    has_all = has_all && value_sets.size() * (values.size() + 1) <= most_combinations;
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
