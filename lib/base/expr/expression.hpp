// The expression language of `when` and of tile events.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/dice.hpp"
#include "base/error.hpp"
#include "base/expr/value.hpp"

namespace mapgraft {

// One throw of dice, such as 2D6.
struct Throw {
  int count;
  int sides;
  int64_t total;
};

class Expression {
 public:
  enum class Kind {
    constant,
    name,
    dice,
    negate,
    logical_not,
    logical_and,
    logical_or,
    add,
    subtract,
    multiply,
    divide,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal
  };

  struct Node {
    Kind kind;
    Value value{};  // a constant, or a name's text
    int left = 0;   // nodes' indices; for dice, the count and the sides
    int right = 0;
    size_t depth = 0;
  };

  // Errors, now and on evaluation, point at `where`.
  Expression(std::string_view text, Location where);

  Value evaluate(const Values& names, Dice& dice, std::vector<Throw>* throws = nullptr) const;

  // How many of its tests would have to come out the other way for it to be true.
  size_t distance_from_true(const Values& names) const;

  // False if it is false for these values, whatever those of the names in `unknown` are.
  bool may_be_true(const Values& names, const std::set<std::string>& unknown) const;

  // For each comparison, whether its left side is less, equal or greater: '<', '=' or '>'. It is
  // '?' if they cannot be compared.
  std::string comparisons(const Values& names) const;

  const std::string& text() const { return text_; }
  const Location& where() const { return where_; }
  std::vector<std::string> names() const;
  std::vector<Value> constants() const;
  uint64_t cost() const;  // of one evaluation, in about nanoseconds
  bool has_dice() const;
  bool has_arithmetic() const;  // the only thing that can make evaluation fail

 private:
  struct Scope;
  Value evaluate(int index, const Scope& scope) const;
  size_t distance(int index, bool wanted, const Scope& scope) const;
  bool may_be(int index, bool wanted, const Scope& scope,
              const std::set<std::string>& unknown) const;
  bool is_unknown(int index, const std::set<std::string>& unknown) const;
  Value calculate(Kind kind, const Value& left, const Value& right) const;

  std::string text_;
  Location where_;
  std::vector<Node> nodes_;  // the root is last
};

// The expression's nodes, each after its operands.
std::vector<Expression::Node> parse_expression(std::string_view text, const Location& where);

}  // namespace mapgraft
