#include "map/value.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/source.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

using ValueProblem = ValueEnd::Problem;

constexpr std::array<bool, 256> value_stops = [] {
  std::array<bool, 256> stops{};
  for (const char c : std::string_view("\"'@(){}[];=/ \t\n\r\v\f")) {
    stops.at(static_cast<unsigned char>(c)) = true;
  }
  return stops;
}();

size_t token_end(std::string_view text, size_t at) {
  while (at < text.size() && !value_stops[static_cast<unsigned char>(text[at])]) ++at;
  return at;
}

constexpr bool needs_escape(char c) { return c == '"' || c == '\\' || c == '['; }

// These return the offset past the closing quote, or `nowhere`.

size_t plain_string_end(std::string_view text, size_t open) {
  for (size_t at = open + 1; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == text[open]) return at + 1;
    if (text[at] == '\\') ++at;
  }
  return nowhere;
}

// "a [f("b;")] c" has a string inside a string. Real maps also have a lone [ in a string, so the
// inner one counts only where an expression could hold it and all of it closes nearby.
size_t embedding_string_end(std::string_view text, size_t open) {
  constexpr size_t nearby = 1024;
  text = text.substr(0, open + nearby);
  int depth = 0;
  for (size_t at = open + 1; at < text.size() && text[at] != '\n'; ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '[') ++depth;
    if (c == ']' && depth > 0) --depth;
    if (c != '"') continue;
    if (depth == 0) return at + 1;
    const bool operand =
        std::string_view("[(,?:=+").find(trim_end(text.substr(0, at)).back()) != nowhere;
    const bool ends_var =
        at + 1 < text.size() && (text[at + 1] == ';' || text[at + 1] == '}') && text[at - 1] == '[';
    const size_t inner = operand && !ends_var ? plain_string_end(text, at) : nowhere;
    if (inner == nowhere) return nowhere;
    at = inner - 1;
  }
  return nowhere;
}

size_t string_end(std::string_view text, size_t open) {
  const size_t plain = plain_string_end(text, open);
  if (plain == nowhere || text.substr(open, plain - open).find('[') == nowhere) return plain;
  const size_t embedding = embedding_string_end(text, open);
  return embedding == nowhere ? plain : embedding;
}

size_t long_string_end(std::string_view text, size_t open) {
  for (size_t at = open + 2; at + 1 < text.size(); ++at) {
    if (text[at] == '"' && text[at + 1] == '}') return at + 2;
    if (text[at] == '\\') ++at;
  }
  return nowhere;
}

// @{"..."}, @(END)...END, or @ and any one character, to its twin on that line.
size_t raw_string_end(std::string_view text, size_t open) {
  const std::string_view rest = text.substr(open + 1);
  if (rest.empty() || is_blank(rest[0])) return nowhere;
  std::string_view close = rest.substr(0, 1);
  size_t body = 1;
  if (rest.starts_with("{\"")) {
    close = "\"}";
    body = 2;
  } else if (rest[0] == '(') {
    body = rest.substr(0, limits::nesting).find(')') + 1;
    if (body < 3) return nowhere;
    close = rest.substr(1, body - 2);
  }
  const size_t found = rest.find(close, body);
  if (found == nowhere || (body == 1 && contains(rest.substr(0, found), "\n"))) return nowhere;
  return open + 1 + found + close.size();
}

// The end of the quoted text that starts here, `nowhere` if it has none, or `at` if none starts.
size_t quoted_end(std::string_view text, size_t at) {
  switch (text[at]) {
    case '"': return string_end(text, at);
    case '\'': return plain_string_end(text, at);
    case '@': return raw_string_end(text, at);
    case '{': return text.substr(at).starts_with("{\"") ? long_string_end(text, at) : at;
    default: return at;
  }
}

// For the `=` of `a = 1 b = 2`, the end of the value that `b` follows; otherwise `nowhere`.
size_t end_before_next_var(std::string_view text, size_t start, size_t equals) {
  if (text.substr(equals).starts_with("==")) return nowhere;
  const std::string_view with_name = trim_end(text.substr(start, equals - start));
  std::string_view before = with_name;
  while (!before.empty() && is_word(before.back())) before.remove_suffix(1);
  return before.size() == with_name.size() ? nowhere : start + trim_end(before).size();
}

// The brackets that are open.
class OpenBrackets {
 public:
  bool empty() const { return depth_ == 0; }
  size_t innermost() const { return offsets_.at(depth_ - 1); }

  ValueProblem follow(std::string_view text, size_t at) {
    const char c = text[at];
    if (c == '(' || c == '{' || c == '[') {
      if (depth_ == offsets_.size()) return ValueProblem::too_deep;
      offsets_.at(depth_++) = at;
    } else if (c == ')' || c == '}' || c == ']') {
      if (empty()) return c == ')' ? ValueProblem::unclosed_vars : ValueProblem::stray_bracket;
      if (text[innermost()] != (c == ')' ? '(' : c == '}' ? '{' : '[')) {
        return ValueProblem::unclosed_bracket;
      }
      --depth_;
    }
    return ValueProblem::none;
  }

 private:
  std::array<size_t, limits::nesting> offsets_;  // not cleared: this runs for every var of a map
  size_t depth_ = 0;
};

}  // namespace

size_t skip_long_gap(std::string_view text, size_t at) {
  for (;;) {
    while (at < text.size() && is_blank(text[at])) ++at;
    if (at + 1 >= text.size() || text[at] != '/') return at;
    if (text[at + 1] == '/') {
      at = std::min(text.find('\n', at), text.size());
    } else if (const size_t close = text[at + 1] == '*' ? text.find("*/", at + 2) : nowhere;
               close != nowhere) {
      at = close + 2;
    } else {
      return at;
    }
  }
}

namespace {

// Nearly every value is one number, name or simple string. For any other, `nowhere`.
size_t simple_value_end(std::string_view text, size_t start) {
  size_t end = start;
  if (end < text.size() && text[end] == '"') {
    for (++end; end < text.size() && !needs_escape(text[end]) && text[end] != '\n';) ++end;
    if (end == text.size() || text[end++] != '"') return nowhere;
  } else {
    end = token_end(text, start);
  }
  const std::string_view rest = text.substr(end);
  const bool ends_var = rest.starts_with(';') || rest.starts_with('}') ||
                        (rest.size() > 2 && has_text_at(rest.data(), "\n\t}"));
  return end != start && ends_var ? end : nowhere;
}

__attribute__((noinline)) ValueEnd any_value_end(std::string_view text, size_t start) {
  OpenBrackets open;
  size_t end = start;
  for (size_t at = start; at < text.size(); at = skip_gap(text, end)) {
    const char c = text[at];
    if (c >= '<' && c <= '>' && starts_with_conflict_marker(text.substr(at)))
      return {at, ValueProblem::conflict_marker};
    if (!value_stops[static_cast<unsigned char>(c)]) {
      end = token_end(text, at);
      continue;
    }
    if (open.empty() && (c == ';' || c == '}')) {
      return {end, end == start ? ValueProblem::empty : ValueProblem::none};
    }
    if (open.empty() && c == '=') {
      const size_t before = end_before_next_var(text, start, at);
      if (before != nowhere) {
        return {before, before == start ? ValueProblem::empty : ValueProblem::missing_semicolon};
      }
    }
    if (c == '/' && text.substr(at).starts_with("/*")) return {at, ValueProblem::unclosed_comment};
    end = quoted_end(text, at);
    if (end == nowhere) return {at, ValueProblem::unclosed_string};
    if (end != at) continue;
    if (const ValueProblem problem = open.follow(text, at); problem != ValueProblem::none) {
      return {problem == ValueProblem::unclosed_bracket ? open.innermost() : at, problem};
    }
    ++end;
  }
  if (open.empty()) return {end, ValueProblem::unclosed_vars};
  return {open.innermost(), ValueProblem::unclosed_bracket};
}

}  // namespace

ValueEnd find_value_end(std::string_view text, size_t start) {
  const size_t end = simple_value_end(text, start);
  return end != nowhere ? ValueEnd{end} : any_value_end(text, start);
}

std::optional<std::string> string_content(std::string_view value) {
  if (!value.starts_with('"') || plain_string_end(value, 0) != value.size()) return std::nullopt;
  std::string content;
  for (size_t at = 1; at + 1 < value.size(); ++at) {
    if (value[at] == '\\' && needs_escape(value[at + 1])) ++at;
    content += value[at];
  }
  return content;
}

std::string string_literal(std::string_view content) {
  std::string literal = "\"";
  for (const char c : content) literal.append(needs_escape(c) ? 1 : 0, '\\') += c;
  return literal + '"';
}

}  // namespace mapgraft
