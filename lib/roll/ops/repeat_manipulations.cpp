// RepeatManipulations: a list of operations, several times over.
#include "base/text.hpp"
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"

namespace mapgraft {
namespace {

class RepeatManipulations final : public Operation {
 public:
  RepeatManipulations(Fields& fields, PlanReader& reader) {
    const Setting times = fields.require("times");
    times_ = times.integer(0, INT32_MAX);
    what_ = reader.read_operations(fields.require("what"));
    steps_ = 1 + static_cast<uint64_t>(times_) * std::max<uint64_t>(steps_of(what_), 1);
    if (steps_ > limits::steps) {
      throw Error(
          ErrorCode::limit, times.where(),
          fmt::format(
              "this repeat asks for {} operations: the limit on operations in one run is {}",
              steps_ - 1, limits::steps));
    }
  }

  void apply(OperationContext& context) const override {
    for (int pass = 1; pass <= times_; ++pass) {
      run_operations(what_, context.state, context.scope, context.prefix.pass(*this, pass));
    }
  }

  uint64_t steps() const override { return steps_; }
  Effect describe() const override { return Repeats{&what_, times_}; }

 private:
  int times_;
  Operations what_;
  uint64_t steps_;
};

}  // namespace

std::unique_ptr<Operation> read_repeat_manipulations(Fields& fields, PlanReader& reader) {
  return std::make_unique<RepeatManipulations>(fields, reader);
}

}  // namespace mapgraft
