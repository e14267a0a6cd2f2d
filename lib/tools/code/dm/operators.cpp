// What DM's operators and built-in functions make of constants.
#include "tools/code/dm/constants.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace mapgraft::dm {
namespace {

using Type = Constant::Kind;

constexpr uint32_t mask_bits = 0xFFFFFF;

// Cut towards zero. A number that does not fit, or is not a number, gives 0.
int64_t whole(float number) {
  constexpr float largest = 1e18F;
  return number > -largest && number < largest ? static_cast<int64_t>(number) : 0;
}

uint32_t bits_of(float number) { return static_cast<uint32_t>(whole(number)) & mask_bits; }

Constant mask_constant(uint32_t bits) {
  return number_constant(static_cast<float>(bits & mask_bits));
}
Constant truth(bool is_true) { return number_constant(is_true ? 1 : 0); }

// Only whole powers, which need no maths library and so are the same everywhere.
Constant power(float base, float exponent) {
  constexpr int64_t highest = 256;
  const int64_t times = whole(exponent);
  if (static_cast<float>(times) != exponent || times > highest || times < -highest) return {};
  float result = 1;
  for (int64_t i = 0; i < std::max(times, -times); ++i) result *= base;
  return times < 0 && result == 0 ? Constant{} : number_constant(times < 0 ? 1 / result : result);
}

Constant arithmetic(std::string_view mark, float a, float b) {
  if (mark == "+") return number_constant(a + b);
  if (mark == "-") return number_constant(a - b);
  if (mark == "*") return number_constant(a * b);
  if (mark == "/") return b == 0 ? Constant{} : number_constant(a / b);
  if (mark == "%") {
    return whole(b) == 0 ? Constant{} : number_constant(static_cast<float>(whole(a) % whole(b)));
  }
  if (mark == "**") return power(a, b);
  if (mark == "&") return mask_constant(bits_of(a) & bits_of(b));
  if (mark == "|") return mask_constant(bits_of(a) | bits_of(b));
  if (mark == "^") return mask_constant(bits_of(a) ^ bits_of(b));
  if (mark == "<<") return mask_constant(bits_of(a) << std::min(bits_of(b), 31U));
  if (mark == ">>") return mask_constant(bits_of(a) >> std::min(bits_of(b), 31U));
  if (mark == "<") return truth(a < b);
  if (mark == ">") return truth(a > b);
  if (mark == "<=") return truth(a <= b);
  if (mark == ">=") return truth(a >= b);
  return {};
}

// Three or four plain numbers. Other colour spaces are left unknown.
Constant rgb(const std::vector<Argument>& arguments) {
  if (arguments.size() != 3 && arguments.size() != 4) return {};
  std::string colour = "#";
  for (const auto& [key, value] : arguments) {
    if (key || !value.is(Type::number)) return {};
    colour += fmt::format("{:02x}", std::clamp<int64_t>(whole(value.number), 0, 255));
  }
  return {Type::text, 0, colour};
}

}  // namespace

Constant number_constant(float number) { return {Type::number, number}; }

Constant parse_number(std::string_view text) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  if (text == "1.#INF" || text == "1#INF") return number_constant(infinity);
  if (const auto integer = parse_integer(text))
    return number_constant(static_cast<float>(*integer));
  if (text.starts_with("0x")) {
    const std::optional<uint64_t> bits = parse_hex(text.substr(2));
    return bits ? number_constant(static_cast<float>(*bits)) : Constant{};
  }
  const std::optional<double> decimal = parse_typed_decimal(text);
  if (!decimal) return {};
  return number_constant(
      *decimal > std::numeric_limits<float>::max() ? infinity : static_cast<float>(*decimal));
}

int precedence_of(std::string_view mark) {
  constexpr std::pair<std::string_view, int> table[] = {
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6}, {"!=", 6},
      {"<>", 6}, {"<<", 7}, {">>", 7}, {"<", 8},  {">", 8},  {"<=", 8}, {">=", 8},
      {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}, {"**", 11}};
  for (const auto& [known, precedence] : table) {
    if (known == mark) return precedence;
  }
  return 0;
}

Constant apply_unary(char mark, const Constant& operand) {
  if (mark == '!') return operand.is_known() ? truth(!operand.is_true()) : Constant{};
  if (!operand.is(Type::number)) return {};
  return mark == '~' ? mask_constant(~bits_of(operand.number)) : number_constant(-operand.number);
}

Constant apply_binary(std::string_view mark, const Constant& left, const Constant& right) {
  if (!left.is_known()) return {};
  if (mark == "&&" || mark == "||") return left.is_true() == (mark == "&&") ? right : left;
  if (!right.is_known() || left.is(Type::object) || right.is(Type::object)) return {};
  if (mark == "==" || mark == "!=" || mark == "<>") {
    const bool is_same =
        left.kind == right.kind && left.number == right.number && left.text == right.text;
    return truth(is_same == (mark == "=="));
  }
  if (mark == "+" && left.is(Type::text) && right.is(Type::text)) {
    return {Type::text, 0, left.text + right.text};
  }
  const auto counts = [](const Constant& it) { return it.is(Type::number) || it.is(Type::null); };
  return counts(left) && counts(right) ? arithmetic(mark, left.number, right.number) : Constant{};
}

Constant apply_function(std::string_view name, const std::vector<Argument>& arguments) {
  if (name == "rgb") return rgb(arguments);
  if (!Words("list alist newlist matrix icon sound file vector").contains(name)) return {};
  // Laid out as map editors write a list.
  std::string text = fmt::format("{}(", name);
  std::string_view separator;
  for (const auto& [key, value] : arguments) {
    if (!value.is_known() || (key && !key->is_known())) return {};
    text.append(separator).append(key ? key->notation() + " = " : "").append(value.notation());
    separator = key || name != "list" ? ", " : ",";
  }
  return {Type::object, 0, text + ")"};
}

}  // namespace mapgraft::dm
