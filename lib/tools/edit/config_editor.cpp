#include "tools/edit/config_editor.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

size_t line_start(std::string_view text, size_t at) { return text.substr(0, at).rfind('\n') + 1; }

// The blanks before an offset, or nothing if more than blanks stands before it on its line.
std::optional<std::string_view> indent_at(std::string_view text, size_t at) {
  const std::string_view before = text.substr(0, at).substr(line_start(text, at));
  return trim(before).empty() ? std::optional(before) : std::nullopt;
}

}  // namespace

std::vector<TextEdit> edits_to_append(const Source& config, const Members& operation) {
  const std::string_view text = config.text();
  const PlainJson plain = to_plain_json(config, text.size());
  const std::string_view bare = plain.text.view().substr(0, text.size());
  const size_t close = bare.rfind(']');
  const size_t last_end = trim_end(bare.substr(0, close)).size();

  // The tokens start with the list's bracket, the first operation's brace, and its first key.
  const auto indent_of = [&](size_t token) {
    return token < plain.tokens.size() ? indent_at(text, plain.tokens[token].offset) : std::nullopt;
  };
  const std::string outer(indent_of(1).value_or("  "));
  const std::string inner(indent_of(2).value_or(outer + (outer.empty() ? "  " : outer)));
  std::vector<std::string> lines;
  for (const auto& [key, value] : operation)
    lines.push_back(fmt::format("{}\"{}\": {}", inner, key, value));

  const bool has_comma = text[skip_gap(text, last_end)] == ',';
  const std::string added =
      fmt::format("{0}{{\n{1}\n{0}}}{2}\n", outer, joined(lines, ",\n"), has_comma ? "," : "");
  std::vector<TextEdit> edits;
  if (!has_comma && bare[last_end - 1] != '[') edits.push_back({last_end, 0, ","});
  edits.push_back(indent_at(text, close) ? TextEdit{line_start(text, close), 0, added}
                                         : TextEdit{close, 0, "\n" + added});
  return edits;
}

}  // namespace mapgraft
