#include "tools/code/dm/lexer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "tools/code/dm/scan.hpp"
#include "tools/code/dm/strings.hpp"

namespace mapgraft::dm {
namespace {

// Moves `at` past the blanks at the start of a line, and gives their width.
int take_indent(const char*& at) {
  constexpr int tab = 4;
  for (int width = 0;; ++at) {
    if (*at != '\t' && *at != ' ') return width;
    width = *at == '\t' ? width / tab * tab + tab : width + 1;
  }
}

// For a backslash: the start of the next line if only blanks come before it, or else null.
const char* after_continuation(const char* at) {
  ++at;
  take_indent(at);
  return *at == '\n' ? at + 1 : nullptr;
}

// The end of the line, or of the last line that backslashes join to it.
const char* end_of_line(const char* at) {
  for (;; ++at) {
    const char* const end = std::strchr(at, '\n');
    if (end == nullptr) return at + std::strlen(at);
    if (end == at || end[-1] != '\\') return end;
    at = end;
  }
}

const char* end_of_number(const char* at) {
  const bool is_hex = at[0] == '0' && (at[1] | 0x20) == 'x';
  for (++at;; ++at) {
    const bool is_sign = (*at == '+' || *at == '-') && (at[-1] | 0x20) == 'e' && !is_hex;
    const bool is_infinity = at[0] == '#' && at[1] == 'I';  // 1.#INF
    if (!is_word_byte(*at) && *at != '.' && !is_sign && !is_infinity) return at;
  }
}

size_t punctuation_length(const char* at) {
  switch (at[0]) {
    case '.': return at[1] != '.' ? 1 : at[2] == '.' ? 3 : 2;
    case '<': return at[1] == '<' || at[1] == '=' || at[1] == '>' ? 2 : 1;
    case '>': return at[1] == '>' || at[1] == '=' ? 2 : 1;
    case '!': return at[1] == '=' ? 2 : 1;
    case ':':
    case '=':
    case '&':
    case '|':
    case '*':
    case '%':
    case '#': return at[1] == at[0] ? 2 : 1;
    default: return 1;
  }
}

}  // namespace

void Lexer::note_unclosed(const char* at, std::string_view what) {
  if (unclosed_.what.empty()) unclosed_ = {static_cast<size_t>(at - start_), what};
}

const char* Lexer::skip_block_comment(const char* at) {
  const char* const opening = at;
  at += 2;
  for (int depth = 1; depth > 0;) {
    const char* const slash = std::strchr(at, '/');
    if (slash == nullptr) {
      note_unclosed(opening, "comment");
      return at + std::strlen(at);
    }
    const int change = slash > at && slash[-1] == '*' ? -1 : slash[1] == '*' ? 1 : 0;
    depth += change;
    // A line comment hides the rest of its line even here, with any /* or */ on it.
    const bool starts_line_comment = change == 0 && slash[1] == '/';
    at = starts_line_comment ? slash + std::strcspn(slash, "\n") : slash + (change == 1 ? 2 : 1);
  }
  return at;
}

// Passes over blanks, comments and continued line ends.
const char* Lexer::skip_long_gap(const char* at) {
  for (;;) {
    if (*at != '\n' && is_blank(*at)) {
      ++at;
    } else if (at[0] == '/' && at[1] == '/') {
      return end_of_line(at);
    } else if (at[0] == '/' && at[1] == '*') {
      at = skip_block_comment(at);
    } else if (*at == '\\' && after_continuation(at) != nullptr) {
      at = after_continuation(at);
    } else {
      return at;
    }
  }
}

const char* Lexer::skip_string(const char* at, bool& is_closed) {
  const StringEnd end = find_string_end(at);
  is_closed = end.is_closed;
  if (!is_closed && *end.at == '\0') note_unclosed(at, "string");
  return end.at;
}

void Lexer::read_in_line(Token& token) {
  const char* const from = skip_gap(at_);
  token.kind = TokenKind::punctuation;
  token.follows_blank = from != at_;
  token.depth = 0;
  const char* to = from + 1;
  if (is_digit(*from) || (from[0] == '.' && is_digit(from[1]))) {
    token.kind = TokenKind::number;
    to = end_of_number(from);
  } else if (is_word_byte(*from)) {
    token.kind = TokenKind::word;
    to = Scan::skip_word(to);
  } else if (*from == '\n' || *from == '\0') {
    token.kind = TokenKind::line_end;
    to = from;
  } else if (starts_string(from)) {
    bool is_closed = false;
    to = skip_string(from, is_closed);
    token.kind = !is_closed      ? TokenKind::invalid
                 : *from == '\'' ? TokenKind::resource
                                 : TokenKind::text;
  } else {
    to = from + punctuation_length(from);
  }
  token.text = {from, static_cast<size_t>(to - from)};
  at_ = to;
}

// For the start of a line. It goes on to the first line that is not empty.
void Lexer::read_line_start(Token& token) {
  has_begun_ = true;
  token.text = {};
  for (;; ++at_) {
    token.indent = take_indent(at_);
    at_ = skip_gap(at_);
    if (*at_ != '\n') break;
  }
  token.kind = *at_ == '\0'  ? TokenKind::file_end
               : *at_ == '#' ? TokenKind::directive
                             : TokenKind::line_start;
  if (*at_ == '#') ++at_;
}

void Lexer::read(Token& token) {
  if (has_begun_) {
    read_in_line(token);
    if (token.kind != TokenKind::line_end) return;
    if (*at_ == '\n') ++at_;
  }
  read_line_start(token);
}

std::string_view Lexer::take_rest_of_line() {
  const char* const from = std::exchange(at_, end_of_line(at_));
  return {from, static_cast<size_t>(at_ - from)};
}

bool Lexer::abandons_brackets(const char* line, int depth) {
  // Each look that fails reads the rest of the file, so their number is bounded.
  constexpr int most_failed_looks = 8;
  if (line[0] != '/' || !is_letter(line[1]) || line < brackets_close_at_) return false;
  if (failed_looks_ < most_failed_looks) {
    Lexer ahead = *this;
    ahead.at_ = line;
    CodeSkip skip{.depth = depth, .ends_with_bracket = true};
    while (ahead.skip_code(skip) == TokenKind::directive) ahead.take_rest_of_line();
    if (skip.depth == 0) {
      brackets_close_at_ = ahead.at_;
      return false;
    }
    ++failed_looks_;
  }
  note_unclosed(line, "bracket before this line");
  return true;
}

TokenKind Lexer::skip_code(CodeSkip& skip) {
  if (!has_begun_) {
    Token first;
    read_line_start(first);
    if (first.kind != TokenKind::line_start) return first.kind;
    // This file was included at the end of the code, and its first line is no part of that.
    if (skip.depth == 0 && first.indent <= skip.indent) {
      at_ = start_;
      has_begun_ = false;
      return TokenKind::line_end;
    }
  }
  if (skip.uses != nullptr) {
    // The first word of the line has been read as a token.
    const char* word = at_;
    while (word != start_ && is_word_byte(word[-1])) --word;
    skip.uses->read_line(word);
  }
  for (const char* at = at_;;) {
    at = find_special_byte(at);
    bool is_closed = false;
    switch (*at) {
      case '\0': at_ = at; return TokenKind::file_end;
      case '\n': {
        at_ = at++;
        const int indent = take_indent(at);
        at = skip_gap(at);
        if (*at == '#') {
          at_ = at + 1;
          return TokenKind::directive;
        }
        if (indent > skip.indent && skip.uses != nullptr) skip.uses->read_line(at);
        if (indent > skip.indent || *at == '\n' || *at == '\0') break;
        if (skip.depth == 0 || abandons_brackets(at, skip.depth)) return TokenKind::line_end;
        break;
      }
      case '/':
      case '\\': at = std::max(skip_gap(at), at + 1); break;
      case ')':
      case ']':
      case '}':
        if (skip.depth == 0 && *at == '}' && skip.is_in_braces) {
          at_ = at;
          return TokenKind::line_end;
        }
        at_ = ++at;
        if (skip.depth > 0 && --skip.depth == 0 && skip.ends_with_bracket)
          return TokenKind::line_end;
        break;
      default:
        if (starts_string(at)) {
          at = skip_string(at, is_closed);
        } else {
          if (*at == '(' && skip.uses != nullptr) skip.uses->read_call(start_, at);
          skip.depth += *at == '(' || *at == '[' || *at == '{' ? 1 : 0;
          ++at;
        }
    }
  }
}

}  // namespace mapgraft::dm
