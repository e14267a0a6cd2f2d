#include "tools/edit/config_editor.hpp"

#include "base/json_writer.hpp"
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

// One operation of a config that has been read once, and so has no mistakes.
class OperationText {
 public:
  struct Member {
    std::string_view key;
    size_t start;  // of the key
    size_t value;
    size_t end;
  };

  OperationText(const Source& config, const Location& where)
      : plain_(to_plain_json(config, config.text().size())),
        bare(plain_.text.view().substr(0, config.text().size())) {
    const auto is_there = [&](const JsonToken& token) {
      return config.line_at(token.offset) == where.line &&
             config.column_at(token.offset) == where.column;
    };
    const auto token = std::ranges::find_if(plain_.tokens, is_there);
    if (token == plain_.tokens.end() || bare[token->offset] != '{')
      throw Error(ErrorCode::config, where,
                  "this operation is not spelt out in a config, so it cannot be changed");
    start = token->offset;
    end = end_of(start);
    for (size_t at = bare.find('"', start); at < end; at = bare.find('"', members.back().end)) {
      const size_t key_end = end_of(at);
      const size_t value = bare.find_first_not_of(": \t\r\n", key_end);
      members.push_back({bare.substr(at + 1, key_end - at - 2), at, value, end_of(value)});
    }
  }

 private:
  size_t end_of(size_t value) const {
    if (bare[value] != '"' && bare[value] != '[' && bare[value] != '{')
      return bare.find_first_of(",]} \t\r\n", value);
    int depth = 0;
    bool is_in_string = false;
    for (size_t at = value;; ++at) {
      const char c = bare[at];
      if (c == '\\') ++at;
      if (c == '"') is_in_string = !is_in_string;
      if (is_in_string) continue;
      depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
      if (depth == 0) return at + 1;
    }
  }

  PlainJson plain_;

 public:
  std::string_view bare;  // with blanks for comments and trailing commas
  size_t start = 0;
  size_t end = 0;
  std::vector<Member> members;
};

}  // namespace

std::string json_text(std::string_view text) { return JsonWriter().value(text).take(); }

std::vector<TextEdit> edits_to_append(const Source& config, const Members& operation) {
  const std::string_view text = config.text();
  const PlainJson plain = to_plain_json(config, text.size());

  // The tokens start with the list's bracket, the first operation's brace, and its first key.
  const auto indent_of = [&](size_t token) {
    return token < plain.tokens.size() ? indent_at(text, plain.tokens[token].offset) : std::nullopt;
  };
  const std::string outer(indent_of(1).value_or("  "));
  const std::string inner(indent_of(2).value_or(outer + (outer.empty() ? "  " : outer)));
  std::vector<std::string> lines;
  for (const auto& [key, value] : operation)
    lines.push_back(fmt::format("{}\"{}\": {}", inner, key, value));

  return edits_to_append_lines(config,
                               fmt::format("{0}{{\n{1}\n{0}}}", outer, joined(lines, ",\n")));
}

std::vector<TextEdit> edits_to_append_lines(const Source& config, std::string_view lines) {
  const std::string_view text = config.text();
  const PlainJson plain = to_plain_json(config, text.size());
  const std::string_view bare = plain.text.view().substr(0, text.size());
  const size_t close = bare.rfind(']');
  const size_t last_end = trim_end(bare.substr(0, close)).size();
  const bool has_comma = text[skip_gap(text, last_end)] == ',';
  const std::string added = fmt::format("{}{}\n", lines, has_comma ? "," : "");
  std::vector<TextEdit> edits;
  if (!has_comma && bare[last_end - 1] != '[') edits.push_back({last_end, 0, ","});
  edits.push_back(indent_at(text, close) ? TextEdit{line_start(text, close), 0, added}
                                         : TextEdit{close, 0, "\n" + added});
  return edits;
}

std::vector<TextEdit> edits_to_set(const Source& config, const Location& operation,
                                   Members members) {
  const OperationText object(config, operation);
  std::vector<TextEdit> edits;
  for (const OperationText::Member& old : object.members) {
    const auto wanted = std::ranges::find(members, old.key, &Members::value_type::first);
    if (wanted == members.end()) continue;
    edits.push_back({old.value, old.end - old.value, wanted->second});
    members.erase(wanted);
  }
  // Before the last member, so that no line needs a comma that it does not have.
  const size_t last = object.members.back().start;
  const std::optional<std::string_view> indent = indent_at(config.text(), last);
  std::string added;
  for (const auto& [key, value] : members)
    added += fmt::format("\"{}\": {},{}{}", key, value, indent ? "\n" : " ", indent.value_or(""));
  edits.push_back({last, 0, added});
  std::ranges::sort(edits, {}, &TextEdit::offset);
  return edits;
}

std::vector<TextEdit> edits_to_remove(const Source& config, const Location& operation) {
  const std::string_view text = config.text();
  const OperationText object(config, operation);
  const size_t after = skip_gap(text, object.end);
  const size_t before = trim_end(object.bare.substr(0, object.start)).size() - 1;
  const bool has_own_comma = text[after] == ',';
  size_t start = object.start;
  size_t end = has_own_comma && after == object.end ? after + 1 : object.end;
  if (indent_at(text, start) && text[end] == '\n') {
    start = line_start(text, start);
    ++end;
  }
  std::vector<TextEdit> edits;
  if (!has_own_comma && text[before] == ',') edits.push_back({before, 1, ""});
  edits.push_back({start, end - start, ""});
  if (has_own_comma && after != object.end) edits.push_back({after, 1, ""});
  return edits;
}

std::string value_in(const Source& config, const Location& operation, std::string_view key) {
  const OperationText object(config, operation);
  const auto member = std::ranges::find(object.members, key, &OperationText::Member::key);
  if (member == object.members.end()) return "";
  return std::string(object.bare.substr(member->value, member->end - member->value));
}

}  // namespace mapgraft
