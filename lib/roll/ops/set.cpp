// Set: values for a later `when`.
#include "base/text.hpp"
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"

namespace mapgraft {
namespace {

class Set final : public Operation {
 public:
  explicit Set(Fields& fields) {
    const Setting setting = fields.require("values");
    values_ = read_values(setting);
    for (const Setting& member : setting.members()) {
      const std::string name = member.key().substr(member.key().starts_with('@') ? 1 : 0);
      if (name.empty() || !std::ranges::all_of(name, is_word))
        member.fail(fmt::format("{} is not a name of letters, digits and _", in_quotes(name)));
      cost_ += cost_of_a_value + name.size() + text_of(values_[name]).size();  // a null unsets it
    }
  }

  void apply(OperationContext& context) const override {
    context.editor.budgets.searched.charge(cost_);
    for (const auto& [name, value] : values_) context.state.set_name(name, value);
  }

  Effect describe() const override { return Sets{values_}; }

 private:
  static constexpr uint64_t cost_of_a_value = 1000;  // in cells searched

  Values values_;
  uint64_t cost_ = 0;
};

}  // namespace

std::unique_ptr<Operation> read_set(Fields& fields, PlanReader& /*reader*/) {
  return std::make_unique<Set>(fields);
}

}  // namespace mapgraft
