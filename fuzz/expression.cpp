#include "base/expr/expression.hpp"

#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_expression(const std::string& input) {
  const Values names = {{"a", int64_t{3}}, {"b", INT64_MIN}, {"t", "text"}, {"y", true}};
  const auto value_of = [&](const std::string& text) -> std::optional<Value> {
    std::optional<Expression> expression;
    try {
      Dice dice(1);
      return expression.emplace(text, Location()).evaluate(names, dice);
    } catch (const Error&) {
      require(!expression || expression->has_arithmetic(),
              "only arithmetic can fail once an expression is read");
      return std::nullopt;
    }
  };
  const std::optional<Value> value = value_of(input);
  if (!value) return;
  // One more level may pass the limit on nesting.
  require(value_of(" (" + input + ") ").value_or(*value) == value, "brackets change nothing");
  require(value_of("not (" + input + ")").value_or(!is_true(*value)) == Value(!is_true(*value)),
          "not is the opposite");
}

const FuzzTarget expression_target("expression", fuzz_expression);

}  // namespace mapgraft::test
