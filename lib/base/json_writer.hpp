// Writes JSON that is valid whatever bytes it is given, and safe inside a <script> element.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/json.hpp"

namespace mapgraft {

class JsonWriter {
 public:
  explicit JsonWriter(size_t expected_size = 0) { out_.reserve(expected_size); }

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_list() { return open('['); }
  JsonWriter& end_list() { return close(']'); }
  JsonWriter& key(std::string_view name);

  // A byte that is not UTF-8 is written as the Latin-1 character of that number.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const std::string& text) { return value(std::string_view(text)); }
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(bool truth) { return raw(truth ? "true" : "false"); }
  JsonWriter& value(double number);
  JsonWriter& value(const Json& json);
  JsonWriter& value(const Error& error);
  JsonWriter& value(const Warnings& warnings);
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    return integer(static_cast<int64_t>(number));
  }
  // Anything with an x, a y and a z is a list of the three.
  template <class Point>
  requires requires(Point point) { point.z; }
  JsonWriter& value(const Point& point) {
    return begin_list().value(point.x).value(point.y).value(point.z).end_list();
  }
  template <class Value>
  JsonWriter& value(const std::optional<Value>& content) {
    return content ? value(*content) : null();
  }
  JsonWriter& null() { return raw("null"); }
  JsonWriter& raw(std::string_view json);  // text that is JSON already

  template <class Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }
  template <class Items>
  JsonWriter& list(std::string_view name, const Items& items) {
    key(name).begin_list();
    for (const auto& item : items) value(item);
    return end_list();
  }

  std::string take() { return std::move(out_); }

 private:
  JsonWriter& integer(int64_t number);
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void separate();

  std::string out_;
  bool needs_comma_ = false;
};

}  // namespace mapgraft
