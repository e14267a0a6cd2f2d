#include "base/expr/value.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft {

namespace {

// DM writes a million as 1e+06.
std::optional<int64_t> whole_number(const Setting& setting) {
  if (!setting.is(Json::Kind::number)) return std::nullopt;
  const std::string& digits = setting.json().text;
  if (digits.find_first_of(".eE") == nowhere) return parse_integer(digits);
  constexpr double exact = 1ULL << 53;
  const double number = setting.decimal();
  const auto whole = static_cast<int64_t>(std::clamp(number, -exact, exact));
  return static_cast<double>(whole) == number ? std::optional(whole) : std::nullopt;
}

}  // namespace

bool is_true(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth;
  if (const auto* number = std::get_if<int64_t>(&value)) return *number != 0;
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr && !text->empty();
}

std::string text_of(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<int64_t>(&value)) return fmt::format("{}", *number);
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? *text : "null";
}

Value parse_value(std::string_view word) {
  if (const std::optional<int64_t> number = parse_integer(word)) return *number;
  if (word == "true" || word == "false") return word == "true";
  return std::string(word);
}

Values read_values(const Setting& object) {
  Values values;
  for (const Setting& member : object.members_of_table()) {
    const std::string name = member.key().substr(member.key().starts_with('@') ? 1 : 0);
    if (member.is(Json::Kind::boolean)) {
      values[name] = member.boolean();
    } else if (member.is(Json::Kind::text)) {
      values[name] = member.text();
    } else if (const std::optional<int64_t> number = whole_number(member)) {
      values[name] = *number;
    } else if (!member.is(Json::Kind::null)) {
      member.must_be("a whole number, true, false or text");
    }
  }
  return values;
}

void write_value(JsonWriter& json, const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  text != nullptr ? json.value(*text) : json.raw(text_of(value));
}

void write_values(JsonWriter& json, const Values& values) {
  json.begin_object();
  for (const auto& [name, value] : values) write_value(json.key(name), value);
  json.end_object();
}

}  // namespace mapgraft
