#include "roll/engine/optional.hpp"

#include "base/text.hpp"

namespace mapgraft {
namespace {

class UnreadableOperation final : public Operation {
 public:
  void apply(OperationContext& /*context*/) const override {}
  Effect describe() const override { return Paints{}; }
};

}  // namespace

bool is_own_failure(const Error& error) {
  constexpr std::array codes = {ErrorCode::file, ErrorCode::syntax, ErrorCode::config,
                                ErrorCode::pool, ErrorCode::bounds, ErrorCode::tile};
  return is_among(error.code, codes);
}

std::unique_ptr<Operation> unreadable_operation(Error error) {
  error.optional_op.clear();
  auto op = std::make_unique<UnreadableOperation>();
  op->error = std::make_unique<Error>(std::move(error));
  return op;
}

bool FailedOperations::add(const Error& error) {
  return !error.optional_op.empty() && is_own_failure(error) &&
         errors_.emplace(error.optional_where.text(), error).second;
}

bool FailedOperations::has(const Operation& op, std::string_view label) const {
  return labels_.contains(label) ||
         (op.info.is_optional && !errors_.empty() && errors_.contains(op.info.where.text()));
}

void FailedOperations::warn(Warnings& warnings) const {
  for (const auto& [place, error] : errors_) {
    warnings.add(error.where, fmt::format("the optional operation {} failed, and is left out: {}",
                                          in_quotes(error.optional_op), error.cause));
  }
}

}  // namespace mapgraft
