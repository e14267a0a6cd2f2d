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

void warn_of_failures(const FailedOperations& failed, Warnings& warnings) {
  for (const auto& [label, error] : failed) {
    if (!error) continue;
    warnings.add(error->where, fmt::format("the optional operation {} failed, and is left out: {}",
                                           in_quotes(label), error->cause));
  }
}

}  // namespace mapgraft
