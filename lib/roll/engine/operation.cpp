#include "roll/engine/operation.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"

namespace mapgraft {

void OperationInfo::explain(Error& error, std::string_view doing, std::string_view label) const {
  if (error.op.empty()) {
    error.op = label;
    error.op_where = where;
  }
  if (is_optional && error.optional_op.empty()) {
    error.optional_op = label;
    error.optional_where = where;
  }
  if (error.where.file.empty()) error.where = where;
  std::string title(type);
  if (!id.empty()) title += " " + in_quotes(id);
  error.trail.push_back(fmt::format("while {} operation {} of {}{}, {}:{}", doing, number, siblings,
                                    title.empty() ? "" : " (" + title + ")", where.file,
                                    where.line));
}

uint64_t steps_of(const Operations& operations) {
  uint64_t steps = 0;
  for (const auto& operation : operations) steps += operation->steps();
  return steps;
}

const Insertion& insertion_of(const Operation* op) {
  return *std::get<Inserts>(op->effect).insertion;
}

bool is_generator(const Operation* op) {
  const Paints* paints = std::get_if<Paints>(&op->effect);
  return paints != nullptr && paints->can_fail_by_dice;
}

const Repeats* as_choice(const Operation* op) {
  const Repeats* repeats = std::get_if<Repeats>(&op->effect);
  return repeats != nullptr && repeats->draws != 0 ? repeats : nullptr;
}

bool holds(const Operation& outer, const Operation* inner) {
  const Repeats* repeats = std::get_if<Repeats>(&outer.effect);
  return &outer == inner ||
         (repeats != nullptr &&
          std::ranges::any_of(*repeats->what, [&](const auto& it) { return holds(*it, inner); }));
}

std::string pick_text(const Operation& choose, const std::vector<size_t>& chosen) {
  const Operations& all = *std::get<Repeats>(choose.effect).what;
  return joined(list_of(chosen, [&](size_t i) { return all[i]->info.name(); }), "+");
}

}  // namespace mapgraft
