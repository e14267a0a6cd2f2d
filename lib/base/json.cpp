#include "base/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

// simdjson sets itself up on first use, and aborts if that runs out of memory. So it is set up as
// the library loads, once it is known that the few bytes are there.
bool set_up_simdjson() {
  void* volatile probe = std::malloc(4096);
  if (probe == nullptr) return false;
  std::free(probe);
  return simdjson::builtin_implementation() != nullptr &&
         !simdjson::get_active_implementation()->name().empty();
}
const bool is_simdjson_ready = set_up_simdjson();

simdjson::dom::parser new_parser() {
  if (!is_simdjson_ready) throw std::bad_alloc();
  return simdjson::dom::parser();
}

// Pairs simdjson's values with the lexer's places. Both come in the order of the document.
class TreeBuilder {
 public:
  TreeBuilder(const Source& source, const std::vector<JsonToken>& tokens)
      : source_(source), tokens_(tokens) {}

  void build(simdjson::dom::element element, Json& json) {
    const JsonToken token = tokens_.at(next_++);
    if (json.line == 0) place(json, token);
    switch (element.type()) {
      case simdjson::dom::element_type::ARRAY:
        return build_list(element.get_array().value_unsafe(), json);
      case simdjson::dom::element_type::OBJECT:
        return build_object(element.get_object().value_unsafe(), json);
      case simdjson::dom::element_type::STRING:
        json.kind = Json::Kind::text;
        json.text = element.get_string().value_unsafe();
        return;
      case simdjson::dom::element_type::NULL_VALUE: json.kind = Json::Kind::null; break;
      case simdjson::dom::element_type::BOOL: json.kind = Json::Kind::boolean; break;
      default: json.kind = Json::Kind::number;
    }
    json.text = source_.text().substr(token.offset, token.length);
  }

 private:
  void place(Json& json, JsonToken token) const {
    json.line = source_.line_at(token.offset);
    json.column = source_.column_at(token.offset);
  }

  void build_list(simdjson::dom::array list, Json& json) {
    json.kind = Json::Kind::list;
    json.items.reserve(list.size());
    for (const simdjson::dom::element item : list) build(item, json.items.emplace_back());
  }

  void build_object(simdjson::dom::object object, Json& json) {
    json.kind = Json::Kind::object;
    json.items.reserve(object.size());
    for (const simdjson::dom::key_value_pair field : object) {
      Json& member = json.items.emplace_back();
      member.key = field.key;
      place(member, tokens_.at(next_++));
      build(field.value, member);
    }
    refuse_repeated_keys(json);
  }

  void refuse_repeated_keys(const Json& object) const {
    // Keys that are in rising order, as a program writes them, cannot repeat.
    if (std::ranges::adjacent_find(object.items, std::greater_equal(), &Json::key) ==
        object.items.end()) {
      return;
    }
    auto members = list_of(object.items, [](const Json& member) { return &member; });
    std::ranges::sort(members, [](const Json* a, const Json* b) {
      return a->key != b->key ? a->key < b->key : a < b;
    });
    for (size_t i = 1; i < members.size(); ++i) {
      const Json& again = *members[i];
      if (again.key != members[i - 1]->key) continue;
      throw Error(ErrorCode::syntax, {source_.name(), again.line, again.column},
                  fmt::format("the key {} is already given on line {}", in_quotes(again.key),
                              members[i - 1]->line));
    }
  }

  const Source& source_;
  const std::vector<JsonToken>& tokens_;
  size_t next_ = 0;
};

// simdjson does not say where a bad value is, but each value is a document of its own.
[[noreturn]] void fail_at_bad_value(const Source& source, const PlainJson& plain) {
  simdjson::dom::parser parser = new_parser();
  for (const JsonToken token : plain.tokens) {
    const std::string text(plain.text.view().substr(token.offset, token.length));
    if (text == "{" || text == "[") continue;
    const simdjson::error_code problem = parser.parse(text).error();
    if (problem == simdjson::SUCCESS) continue;
    if (problem == simdjson::MEMALLOC) throw std::bad_alloc();
    if (problem == simdjson::UTF8_ERROR) {
      source.fail(token.offset, "this string is not UTF-8", "save the file as UTF-8");
    }
    if (text[0] == '"') {
      source.fail(token.offset, "this string has a raw tab, or an escape that JSON does not know",
                  "write a backslash twice, or use / in a path");
    }
    source.fail(token.offset, fmt::format("{} is not a JSON value", in_quotes(text)),
                "text needs double quotes; true, false and null are in lower case");
  }
  source.fail(0, "this is not valid JSON");
}

}  // namespace

const Json* Json::find(std::string_view name) const {
  if (kind != Kind::object) return nullptr;
  const auto found = std::ranges::find(items, name, &Json::key);
  return found == items.end() ? nullptr : &*found;
}

std::optional<double> parse_decimal(std::string_view text) {
  simdjson::dom::parser parser = new_parser();
  double value = 0;
  const simdjson::error_code problem = parser.parse(std::string(text)).get(value);
  if (problem == simdjson::MEMALLOC) throw std::bad_alloc();
  if (problem != simdjson::SUCCESS) return std::nullopt;
  return value;
}

std::optional<double> parse_typed_decimal(std::string_view text) {
  const std::string_view sign = text.starts_with('-') ? "-" : "";
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const auto take_digits = [&] {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
  };
  std::string_view whole = take_digits();
  if (text.starts_with('.')) text.remove_prefix(1);
  const std::string_view fraction = take_digits();
  if (whole.empty() && fraction.empty()) return std::nullopt;
  while (whole.starts_with('0')) whole.remove_prefix(1);
  return parse_decimal(
      fmt::format("{}{}.{}0{}", sign, whole.empty() ? "0" : whole, fraction, text));
}

Json read_jsonc(const Source& source, size_t length) {
  static_assert(Buffer::padding >= simdjson::SIMDJSON_PADDING);
  length = std::min(length, source.text().size());
  require_within(length, limits::json_bytes, "bytes of JSON", {source.name()});
  const PlainJson plain = to_plain_json(source, length);

  simdjson::dom::parser parser = new_parser();
  simdjson::dom::element root;
  simdjson::error_code problem = parser.allocate(length, limits::nesting + 2);
  if (problem == simdjson::SUCCESS) {
    problem = parser.parse(plain.text.data(), length, false).get(root);
  }
  if (problem == simdjson::MEMALLOC) throw std::bad_alloc();
  if (problem != simdjson::SUCCESS) fail_at_bad_value(source, plain);

  Json json;
  TreeBuilder(source, plain.tokens).build(root, json);
  return json;
}

}  // namespace mapgraft
