// Choose: some of several operations, drawn by weight.
#include "base/text.hpp"
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"

namespace mapgraft {
namespace {

class Choose final : public Operation {
 public:
  Choose(Fields& fields, PlanReader& reader) {
    const Setting from = fields.require("from");
    from_ = reader.read_operations(from, true);
    for (const auto& op : from_) {
      const std::string& id = op->info.id;
      if (contains(id, "+") || id == "run" || id == "none")
        throw Error(ErrorCode::config, op->info.where,
                    "in a Choose, an id cannot be \"run\" or \"none\", or have a +");
      offers_.push_back({offers_.size(), static_cast<uint32_t>(op->info.weight.value_or(1))});
    }
    const size_t open = Offers(offers_).count();
    if (open == 0) from.must_be("a list in which some operation has a weight above 0");
    count_ = std::min(static_cast<size_t>(fields.integer_or("count", 1, INT32_MAX, 1)), open);
    steps_ = 1 + steps_of(from_);
  }

  void apply(OperationContext& context) const override {
    context.editor.budgets.searched.charge(from_.size() * cost_of_an_offer);
    const ForcedChoice* forced = context.forced();
    const bool is_named = forced != nullptr && forced->choice != "run";
    const std::vector<size_t> chosen = is_named ? named_by(*forced) : draw(context);
    context.choice().branches = chosen;
    const LabelPrefix prefix = context.prefix.pass(*this, 1);
    require_within(++context.state.depth, limits::nesting, "levels of repeats and nested configs");
    for (const size_t i : chosen) run_operation(*from_[i], context.state, context.scope, prefix);
    --context.state.depth;
  }

  uint64_t steps() const override { return steps_; }
  Effect describe() const override { return Repeats{&from_, 1, false, count_}; }

 private:
  static constexpr uint64_t cost_of_an_offer = 8;  // in cells searched

  std::vector<size_t> draw(OperationContext& context) const {
    Offers left(offers_);
    std::vector<size_t> chosen;
    for (Decision decision = context.decision(); chosen.size() < count_; ++decision.retry)
      left.set_weight(chosen.emplace_back(context.draw(decision, Purpose::branch, left)), 0);
    return chosen;
  }

  std::vector<size_t> named_by(const ForcedChoice& forced) const {
    std::map<std::string, size_t, std::less<>> left;
    for (size_t i = 0; i < from_.size(); ++i) left.emplace(from_[i]->info.name(), i);
    const std::vector<std::string_view> names = split(forced.choice, '+');
    if (names.size() > count_)
      forced.fail(fmt::format("this Choose runs only {}", count_of(count_, "operation")));
    return list_of(names, [&](std::string_view name) {
      const auto found = left.find(name);
      if (found == left.end())
        forced.fail(fmt::format("this Choose has no operation {} to choose", in_quotes(name)),
                    suggest(name, list_of(left, [](const auto& it) {
                              return std::string_view(it.first);
                            })));
      return left.extract(found).mapped();
    });
  }

  Operations from_;
  std::vector<Offer> offers_;
  size_t count_;
  uint64_t steps_;
};

}  // namespace

std::unique_ptr<Operation> read_choose(Fields& fields, PlanReader& reader) {
  return std::make_unique<Choose>(fields, reader);
}

}  // namespace mapgraft
