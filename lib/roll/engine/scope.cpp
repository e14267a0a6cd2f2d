#include "roll/engine/scope.hpp"

#include "base/text.hpp"

namespace mapgraft {

LabelPrefix LabelPrefix::pass(const Operation& op, int number) const {
  const OperationInfo& repeat = op.info;
  const bool is_numbered = std::get<Repeats>(op.effect).numbers_passes;
  const std::string suffix = is_numbered ? fmt::format("#{}/", number) : "/";
  return {label_of(repeat) + suffix, key_of(repeat) + suffix, key_with_id + suffix,
          positions + std::to_string(repeat.number) + suffix};
}

LabelPrefix LabelPrefix::nested(const OperationInfo& insertion, size_t site_number,
                                Coord site) const {
  const std::string inner_key = fmt::format("{}@{}/", key_of(insertion), site.text());
  return {fmt::format("{}#{}/", label_of(insertion), site_number), inner_key, inner_key,
          fmt::format("{}{}#{}/", positions, insertion.number, site_number)};
}

}  // namespace mapgraft
