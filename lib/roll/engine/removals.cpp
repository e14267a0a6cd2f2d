#include "roll/engine/removals.hpp"

#include "roll/engine/insertion.hpp"

namespace mapgraft {

Removals removals_of(const Plan& plan, const std::set<const Operation*>& left_out) {
  Removals all;
  std::vector<const Operations*> waiting = {&plan.operations};
  std::set<const Operations*> nested;
  while (!waiting.empty()) {
    const Operations& operations = *waiting.back();
    waiting.pop_back();
    for (const auto& op : operations) {
      if (left_out.contains(op.get())) continue;
      if (const auto* repeats = std::get_if<Repeats>(&op->effect)) waiting.push_back(repeats->what);
      if (!std::holds_alternative<Inserts>(op->effect)) continue;
      const Insertion& insertion = insertion_of(op.get());
      all.markers.insert(insertion.removals.markers.begin(), insertion.removals.markers.end());
      all.helpers.insert(insertion.removals.helpers.begin(), insertion.removals.helpers.end());
      for (const Variant& variant : insertion.pool.variants()) {
        if (variant.nested != nullptr && nested.insert(variant.nested).second)
          waiting.push_back(variant.nested);
      }
    }
  }
  return all;
}

}  // namespace mapgraft
