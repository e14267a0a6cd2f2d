#include "roll/engine/operation.hpp"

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

}  // namespace mapgraft
