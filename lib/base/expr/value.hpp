// What an expression gives, and what a host passes in.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>

#include "base/fields.hpp"
#include "base/json_writer.hpp"

namespace mapgraft {

using Unset = std::monostate;
using Value = std::variant<Unset, bool, int64_t, std::string>;
using Values = std::map<std::string, Value, std::less<>>;

// Unset, false, 0 and "" are false.
bool is_true(const Value& value);

// A value as a word, and a word as a value: an integer, `true`, `false`, or else text. Text that
// looks like one of the others does not come back as text.
std::string text_of(const Value& value);
Value parse_value(std::string_view word);

// An object of integers, booleans and text. A null leaves its name unset.
Values read_values(const Setting& object);
void write_value(JsonWriter& json, const Value& value);
void write_values(JsonWriter& json, const Values& values);

}  // namespace mapgraft
