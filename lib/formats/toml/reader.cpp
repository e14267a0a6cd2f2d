#include "formats/toml/reader.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0  // making its exception would end the process if memory ran out
#define TOML_ENABLE_FORMATTERS 0
#define TOML_ENABLE_WINDOWS_COMPAT 0
#define TOML_MAX_NESTED_VALUES 8
#ifdef __GLIBCXX__
#define TOML_FLOAT_CHARCONV 1  // in place of a stream, which would bring in the C++ locales
#endif
// Some bad files break toml++'s assertions on the way to its error. So they must neither abort nor,
// as they do under NDEBUG, become promises to the optimiser.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

namespace mapgraft {
namespace {

// Each dot in a key opens a table, and toml++ goes one call deeper for each with no limit.
void refuse_deep_keys(const Source& source) {
  const std::string_view text = source.text();
  uint64_t dots = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') dots = 0;
    if (text[at] != '.') continue;
    const std::string_view rest = text.substr(at);
    if (rest.starts_with(".dmm\"") || rest.starts_with(".dmm'") || ++dots <= limits::toml_dots)
      continue;
    require_within(dots, limits::toml_dots, "dots on one line of TOML", source.locate(at));
  }
}

Json json_of(const toml::node& node, const toml::source_position& place) {
  Json json{.line = static_cast<int>(place.line), .column = static_cast<int>(place.column)};
  if (const toml::table* table = node.as_table()) {
    json.kind = Json::Kind::object;
    for (const auto& [key, value] : *table) {
      json.items.push_back(json_of(value, key.source().begin));
      json.items.back().key = key.str();
    }
  } else if (const toml::array* array = node.as_array()) {
    json.kind = Json::Kind::list;
    for (const toml::node& item : *array) json.items.push_back(json_of(item, item.source().begin));
  } else if (const auto* text = node.as_string()) {
    json.kind = Json::Kind::text;
    json.text = text->get();
  }
  return json;
}

// The offset at which a line starts.
size_t offset_of_line(std::string_view text, size_t line) {
  size_t at = 0;
  for (; line > 1 && text.find('\n', at) != nowhere; --line) at = text.find('\n', at) + 1;
  return at;
}

}  // namespace

Json read_toml(const Source& source) {
  require_within(source.text().size(), limits::toml_bytes, "bytes in a TOML file", {source.name()});
  refuse_deep_keys(source);
  const toml::parse_result result = toml::parse(source.text());
  if (result) return json_of(result.table(), {1, 1});
  const toml::source_position place = result.error().source().begin;
  const size_t line = offset_of_line(source.text(), place.line);
  const size_t column = std::max<size_t>(place.column, 1);
  source.fail(std::min(line + column - 1, source.text().size()),
              fmt::format("this is not valid TOML: {}", result.error().description()));
}

}  // namespace mapgraft
