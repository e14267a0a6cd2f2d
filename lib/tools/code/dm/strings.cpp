#include "tools/code/dm/strings.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace mapgraft::dm {
namespace {

// What opens and closes a raw string: @"..." with any one character, @{"..."} or @(END)...END.
struct RawQuotes {
  size_t opening_length;
  std::string_view closing;
  bool spans_lines;
};

RawQuotes raw_quotes_at(const char* start) {
  if (start[1] == '{' && start[2] == '"') return {3, "\"}", true};
  if (start[1] == '(') {
    constexpr size_t longest = 64;
    for (size_t length = 0; length < longest && start[2 + length] >= ' '; ++length) {
      if (start[2 + length] == ')' && length > 0) return {length + 3, {start + 2, length}, true};
    }
  }
  return {2, {start + 1, 1}, false};
}

StringEnd find_raw_end(const char* at, const RawQuotes& quotes) {
  for (at += quotes.opening_length; *at != '\0' && (quotes.spans_lines || *at != '\n'); ++at) {
    if (std::strncmp(at, quotes.closing.data(), quotes.closing.size()) == 0) {
      return {at + quotes.closing.size(), true};
    }
  }
  return {at, false};
}

StringEnd find_end(const char* start, size_t nesting);

// From just inside a [ to just past its ].
StringEnd find_expression_end(const char* at, bool spans_lines, size_t nesting) {
  for (int depth = 1; depth > 0;) {
    at = find_special_byte(at);
    if (*at == '\0' || (*at == '\n' && depth == 1 && !spans_lines)) return {at, false};
    if (starts_string(at) && nesting < limits::nesting) {
      const StringEnd inner = find_end(at, nesting + 1);
      if (!inner.is_closed) return inner;
      at = inner.at;
      continue;
    }
    if (*at == '[' || *at == '(') ++depth;
    if (*at == ']' || (*at == ')' && depth > 1)) --depth;
    at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
  }
  return {at, true};
}

StringEnd find_end(const char* start, size_t nesting) {
  if (*start == '@') return find_raw_end(start, raw_quotes_at(start));
  if (*start == '\'') {
    const char* at = start + 1;
    for (; *at != '\'' && *at != '\n' && *at != '\0'; ++at) {
      if (at[0] == '\\' && at[1] == '\'') ++at;
    }
    return *at == '\'' ? StringEnd{at + 1, true} : StringEnd{at, false};
  }
  const bool is_long = *start == '{';
  for (const char* at = start + (is_long ? 2 : 1);;) {
    at = Scan::find_any<'\n', '"', '\\', '['>(at);
    if (*at == '\0' || (*at == '\n' && !is_long)) return {at, false};
    if (*at == '"' && (!is_long || at[1] == '}')) return {at + (is_long ? 2 : 1), true};
    if (*at == '[') {
      const StringEnd end = find_expression_end(at + 1, is_long, nesting);
      if (!end.is_closed) return end;
      at = end.at;
    } else if (at[0] == '\\' && at[1] == '\n') {
      while (is_blank(*++at)) {
      }
    } else {
      at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
  }
}

void append_escaped(std::string& content, char c) {
  if (c == '\n' || c == '\t') {
    content += c == '\n' ? "\\n" : "\\t";
    return;
  }
  if (c == '"' || c == '\\' || c == '[') content += '\\';
  content += c;
}

}  // namespace

StringEnd find_string_end(const char* start) { return find_end(start, 0); }

std::optional<std::string> plain_content(std::string_view literal) {
  std::string content;
  if (literal[0] == '@') {
    const RawQuotes quotes = raw_quotes_at(literal.data());
    literal.remove_prefix(quotes.opening_length);
    literal.remove_suffix(quotes.closing.size());
    for (const char c : literal) append_escaped(content, c);
    return content;
  }
  const size_t quote = literal[0] == '{' ? 2 : 1;
  const std::string_view inside = literal.substr(quote, literal.size() - 2 * quote);
  for (size_t at = 0; at < inside.size(); ++at) {
    if (inside[at] == '[') return std::nullopt;
    if (inside[at] != '\\' || at + 1 == inside.size()) {
      append_escaped(content, inside[at]);
    } else if (inside[at + 1] == '\n') {
      while (at + 1 < inside.size() && is_blank(inside[at + 1])) ++at;
    } else {
      content += inside[++at] == '\t' ? "\\t" : inside.substr(at - 1, 2);
    }
  }
  return content;
}

}  // namespace mapgraft::dm
