#include "base/expr/expression.hpp"

#include <algorithm>
#include <span>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

using NodeKind = Expression::Kind;

struct Operator {
  std::string_view sign;
  NodeKind kind;
};

constexpr Operator ors[] = {{"or", NodeKind::logical_or}};
constexpr Operator ands[] = {{"and", NodeKind::logical_and}};
constexpr Operator comparisons[] = {{"==", NodeKind::equal},      {"!=", NodeKind::not_equal},
                                    {"<=", NodeKind::less_equal}, {">=", NodeKind::greater_equal},
                                    {"<", NodeKind::less},        {">", NodeKind::greater},
                                    {"=", NodeKind::equal}};
constexpr Operator sums[] = {{"+", NodeKind::add}, {"-", NodeKind::subtract}};
constexpr Operator products[] = {{"*", NodeKind::multiply}, {"/", NodeKind::divide}};

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Location& where) : text_(text), where_(where) {}

  std::vector<Expression::Node> run() {
    require_within(text_.size(), limits::expression_length, "characters in an expression", where_);
    any_of();
    if (!rest().empty()) fail("an operator");
    return std::move(nodes_);
  }

 private:
  using Rule = int (ExpressionParser::*)();

  std::string_view rest() {
    while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
    return text_.substr(at_);
  }

  std::string_view word_at(size_t start) const {
    size_t end = start;
    while (end < text_.size() && is_word(text_[end])) ++end;
    return text_.substr(start, end - start);
  }

  [[noreturn]] void fail(std::string_view wanted) {
    const std::string_view found = rest();
    std::string advice;
    if (!found.empty() && is_letter(found[0])) {
      advice = "a name starts with @, and text needs quotes";
    }
    if (found.starts_with("&&") || found.starts_with("||") || found.starts_with('!')) {
      advice = "write and, or, not";
    }
    throw Error(ErrorCode::config, where_,
                fmt::format("expected {} at {} of the expression {}", wanted,
                            found.empty() ? "the end" : fmt::format("character {}", at_ + 1),
                            in_quotes(text_)),
                advice);
  }

  bool take(std::string_view sign) {
    if (!rest().starts_with(sign) || (is_letter(sign[0]) && word_at(at_) != sign)) return false;
    at_ += sign.size();
    return true;
  }

  const Operator* take_one_of(std::span<const Operator> operators) {
    const auto found =
        std::ranges::find_if(operators, [&](const Operator& op) { return take(op.sign); });
    return found == operators.end() ? nullptr : &*found;
  }

  int add(Expression::Node node) {
    nodes_.push_back(std::move(node));
    return static_cast<int>(nodes_.size()) - 1;
  }

  int combine(NodeKind kind, int left, int right) {
    const size_t depth = std::max(nodes_[static_cast<size_t>(left)].depth,
                                  nodes_[static_cast<size_t>(right)].depth) +
                         1;
    require_within(depth, limits::nesting, "levels of nesting in an expression", where_);
    return add({kind, {}, left, right, depth});
  }

  int deeper(Rule rule) {
    require_within(++depth_, limits::nesting, "levels of nesting in an expression", where_);
    const int node = (this->*rule)();
    --depth_;
    return node;
  }

  int chain(std::span<const Operator> operators, Rule operand) {
    int left = (this->*operand)();
    while (const Operator* op = take_one_of(operators)) {
      left = combine(op->kind, left, (this->*operand)());
    }
    return left;
  }

  int any_of() { return chain(ors, &ExpressionParser::all_of); }
  int all_of() { return chain(ands, &ExpressionParser::denial); }
  int sum() { return chain(sums, &ExpressionParser::product); }
  int product() { return chain(products, &ExpressionParser::signed_term); }

  int denial() {
    if (take("not")) {
      const int operand = deeper(&ExpressionParser::denial);
      return combine(NodeKind::logical_not, operand, operand);
    }
    const int left = sum();
    const Operator* op = take_one_of(comparisons);
    return op == nullptr ? left : combine(op->kind, left, sum());
  }

  int signed_term() {
    if (!take("-")) return term();
    const int operand = deeper(&ExpressionParser::signed_term);
    return combine(NodeKind::negate, operand, operand);
  }

  int term() {
    if (take("(")) {
      const int inner = deeper(&ExpressionParser::any_of);
      if (!take(")")) fail("\")\"");
      return inner;
    }
    if (take("true")) return add({NodeKind::constant, true});
    if (take("false")) return add({NodeKind::constant, false});
    if (take("@")) {
      const std::string_view name = word_at(at_);
      if (name.empty()) fail("a name");
      at_ += name.size();
      return add({NodeKind::name, std::string(name)});
    }
    if (take("\"") || take("'")) {
      const size_t close = text_.find(text_[at_ - 1], at_);
      const size_t start = std::exchange(at_, std::min(close, text_.size()));
      if (close == nowhere) fail("a closing quote");
      return add({NodeKind::constant, std::string(text_.substr(start, at_++ - start))});
    }
    return number_or_dice();
  }

  int number_or_dice() {
    const std::string_view word = word_at(at_);
    const size_t d = word.find_first_of("dD");
    const std::optional<int64_t> first = d == 0 ? 1 : parse_integer(word.substr(0, d));
    const std::optional<int64_t> sides = d == nowhere ? 1 : parse_integer(word.substr(d + 1));
    if (!first || !sides) {
      fail(!word.empty() && is_digit(word[0]) ? "a 64-bit number or dice" : "a value");
    }
    if (d != nowhere) {
      if (*first < 1 || *sides < 1) fail("at least one die of at least one side");
      require_within(static_cast<uint64_t>(*first), limits::dice, "dice in a throw", where_);
      require_within(static_cast<uint64_t>(*sides), limits::weight, "sides of a die", where_);
    }
    at_ += word.size();
    if (d == nowhere) return add({NodeKind::constant, *first});
    return add({NodeKind::dice, {}, static_cast<int>(*first), static_cast<int>(*sides)});
  }

  std::string_view text_;
  const Location& where_;
  std::vector<Expression::Node> nodes_;
  size_t at_ = 0;
  size_t depth_ = 0;
};

}  // namespace

std::vector<Expression::Node> parse_expression(std::string_view text, const Location& where) {
  return ExpressionParser(text, where).run();
}

}  // namespace mapgraft
