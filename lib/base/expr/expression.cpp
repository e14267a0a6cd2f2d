#include "base/expr/expression.hpp"

#include <algorithm>
#include <limits>

#include "base/text.hpp"

namespace mapgraft {
namespace {

// DM has no booleans, so a host's TRUE arrives as 1 and must equal `true`.
Value comparable(const Value& value) {
  const auto* truth = std::get_if<bool>(&value);
  return truth != nullptr ? Value(int64_t{*truth ? 1 : 0}) : value;
}

bool compare(Expression::Kind kind, const Value& left, const Value& right) {
  if (std::holds_alternative<Unset>(left) || std::holds_alternative<Unset>(right)) return false;
  if (left.index() != right.index()) return kind == Expression::Kind::not_equal;
  switch (kind) {
    case Expression::Kind::equal: return left == right;
    case Expression::Kind::not_equal: return left != right;
    case Expression::Kind::less: return left < right;
    case Expression::Kind::less_equal: return left <= right;
    case Expression::Kind::greater: return left > right;
    default: return left >= right;
  }
}

}  // namespace

struct Expression::Scope {
  const Values& names;
  Dice& dice;
  std::vector<Throw>* throws;
};

Expression::Expression(std::string_view text, Location where)
    : text_(text), where_(std::move(where)), nodes_(parse_expression(text, where_)) {}

Value Expression::evaluate(const Values& names, Dice& dice, std::vector<Throw>* throws) const {
  return evaluate(static_cast<int>(nodes_.size()) - 1, Scope{names, dice, throws});
}

Value Expression::evaluate(int index, const Scope& scope) const {
  const Node& node = nodes_[static_cast<size_t>(index)];
  switch (node.kind) {
    case Kind::constant: return node.value;
    case Kind::name: {
      const auto found = scope.names.find(std::get<std::string>(node.value));
      return found == scope.names.end() ? Value() : found->second;
    }
    case Kind::dice: {
      int64_t total = 0;
      for (int i = 0; i < node.left; ++i) total += scope.dice.between(1, node.right);
      if (scope.throws != nullptr) scope.throws->push_back({node.left, node.right, total});
      return total;
    }
    case Kind::negate: return calculate(Kind::subtract, int64_t{0}, evaluate(node.left, scope));
    case Kind::logical_not: return !is_true(evaluate(node.left, scope));
    case Kind::logical_and:
      return is_true(evaluate(node.left, scope)) && is_true(evaluate(node.right, scope));
    case Kind::logical_or:
      return is_true(evaluate(node.left, scope)) || is_true(evaluate(node.right, scope));
    default: break;
  }
  // Two statements, since the order of the dice must not be the compiler's choice.
  const Value left = comparable(evaluate(node.left, scope));
  const Value right = comparable(evaluate(node.right, scope));
  if (node.kind >= Kind::equal) return compare(node.kind, left, right);
  return calculate(node.kind, left, right);
}

size_t Expression::distance_from_true(const Values& names) const {
  Dice dice(0);
  return distance(static_cast<int>(nodes_.size()) - 1, true, Scope{names, dice, nullptr});
}

size_t Expression::distance(int index, bool wanted, const Scope& scope) const {
  const Node& node = nodes_[static_cast<size_t>(index)];
  if (node.kind == Kind::logical_not) return distance(node.left, !wanted, scope);
  if (node.kind == Kind::logical_and || node.kind == Kind::logical_or) {
    const size_t left = distance(node.left, wanted, scope);
    const size_t right = distance(node.right, wanted, scope);
    return (node.kind == Kind::logical_and) == wanted ? left + right : std::min(left, right);
  }
  try {
    return is_true(evaluate(index, scope)) == wanted ? 0 : 1;
  } catch (const Error&) {
    return 1;
  }
}

bool Expression::may_be_true(const Values& names, const std::set<std::string>& unknown) const {
  Dice dice(0);
  return may_be(static_cast<int>(nodes_.size()) - 1, true, Scope{names, dice, nullptr}, unknown);
}

bool Expression::may_be(int index, bool wanted, const Scope& scope,
                        const std::set<std::string>& unknown) const {
  const Node& node = nodes_[static_cast<size_t>(index)];
  if (node.kind == Kind::logical_not) return may_be(node.left, !wanted, scope, unknown);
  if (node.kind == Kind::logical_and || node.kind == Kind::logical_or) {
    const bool left = may_be(node.left, wanted, scope, unknown);
    const bool right = may_be(node.right, wanted, scope, unknown);
    return (node.kind == Kind::logical_and) == wanted ? left && right : left || right;
  }
  return is_unknown(index, unknown) || distance(index, wanted, scope) == 0;
}

bool Expression::is_unknown(int index, const std::set<std::string>& unknown) const {
  const Node& node = nodes_[static_cast<size_t>(index)];
  switch (node.kind) {
    case Kind::constant: return false;
    case Kind::name: return unknown.contains(std::get<std::string>(node.value));
    case Kind::dice: return true;
    case Kind::negate:
    case Kind::logical_not: return is_unknown(node.left, unknown);
    default: return is_unknown(node.left, unknown) || is_unknown(node.right, unknown);
  }
}

std::string Expression::comparisons(const Values& names) const {
  Dice dice(0);
  const Scope scope{names, dice, nullptr};
  std::string signs;
  for (const Node& node : nodes_) {
    if (node.kind < Kind::equal) continue;
    try {
      const Value left = comparable(evaluate(node.left, scope));
      const Value right = comparable(evaluate(node.right, scope));
      signs += left.index() != right.index() ? '?' : left < right ? '<' : left == right ? '=' : '>';
    } catch (const Error&) {
      signs += '?';
    }
  }
  return signs;
}

Value Expression::calculate(Kind kind, const Value& left, const Value& right) const {
  const auto failure = [&](std::string_view why) {
    return Error(ErrorCode::config, where_, fmt::format("{} in {}", why, in_quotes(text_)));
  };
  if (std::holds_alternative<Unset>(left) || std::holds_alternative<Unset>(right)) return {};
  const auto number = [&](const Value& value) {
    if (std::holds_alternative<std::string>(value)) {
      throw failure("arithmetic on the text " + in_quotes(text_of(value)));
    }
    return std::get<int64_t>(comparable(value));
  };
  const int64_t a = number(left);
  const int64_t b = number(right);
  int64_t result = 0;
  bool overflow = false;
  if (kind == Kind::add) overflow = __builtin_add_overflow(a, b, &result);
  if (kind == Kind::subtract) overflow = __builtin_sub_overflow(a, b, &result);
  if (kind == Kind::multiply) overflow = __builtin_mul_overflow(a, b, &result);
  if (kind == Kind::divide) {
    if (b == 0) throw failure("division by zero");
    overflow = b == -1 && a == std::numeric_limits<int64_t>::min();
    result = overflow ? 0 : a / b;
  }
  if (overflow) throw failure("overflow");
  return result;
}

std::vector<std::string> Expression::names() const {
  std::vector<std::string> names;
  for (const Node& node : nodes_) {
    if (node.kind == Kind::name) names.push_back(std::get<std::string>(node.value));
  }
  return names;
}

std::vector<Value> Expression::constants() const {
  std::vector<Value> constants;
  for (const Node& node : nodes_) {
    if (node.kind == Kind::constant) constants.push_back(node.value);
  }
  return constants;
}

uint64_t Expression::cost() const {
  constexpr uint64_t per_step = 32;
  uint64_t steps = nodes_.size();
  for (const Node& node : nodes_) {
    steps += node.kind == Kind::dice ? static_cast<uint64_t>(node.left) : 0;
  }
  return steps * per_step;
}

bool Expression::has_dice() const {
  return std::ranges::any_of(nodes_, [](const Node& node) { return node.kind == Kind::dice; });
}

bool Expression::has_arithmetic() const {
  return std::ranges::any_of(nodes_, [](const Node& node) {
    return node.kind == Kind::negate || (node.kind >= Kind::add && node.kind <= Kind::divide);
  });
}

}  // namespace mapgraft
