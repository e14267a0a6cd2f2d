// The first stage of reading a codebase: DM text into tokens. It can also pass over the body of a
// proc without making any, which is what it does for most of a codebase.
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/code/dm/direction_uses.hpp"

namespace mapgraft::dm {

enum class TokenKind : uint8_t {
  word,
  number,
  text,      // a whole string with its quotes, and with any [expressions] in it
  resource,  // 'icons/wall.dmi'
  punctuation,
  invalid,     // such as a string that is not closed
  line_start,  // comes before the first token of each line
  directive,   // the # that starts a line
  line_end,    // only from `next_in_line`
  file_end
};

struct Token {
  std::string_view text{};
  TokenKind kind = TokenKind::file_end;
  bool follows_blank = false;
  uint16_t depth = 0;  // how many macros deep it was made
  int indent = 0;      // of a line_start

  bool is(char mark) const {
    return kind == TokenKind::punctuation && text.size() == 1 && text[0] == mark;
  }
  bool is(std::string_view marks) const { return kind == TokenKind::punctuation && text == marks; }
  bool is_word(std::string_view word) const { return kind == TokenKind::word && text == word; }
  bool opens() const { return is('(') || is('[') || is('{'); }
  bool closes() const { return is(')') || is(']') || is('}'); }
};

// Says how far to pass over code. It is kept up to date, so that a skip can go on after a
// directive.
struct CodeSkip {
  int indent = -1;                 // stop at a line that is indented no more than this
  int depth = 0;                   // brackets that are open. A line inside them does not stop it
  bool ends_with_bracket = false;  // stop after the bracket that closes the last of them
  bool is_in_braces = false;       // stop before a } that closes none of them
  DirectionUses* uses = nullptr;   // if it is not null, it is shown each line and each call
};

class Lexer {
 public:
  // The text must lie in a Buffer, as that of a Source or a TextStore does, with a NUL after it.
  explicit Lexer(std::string_view text) : start_(text.data()), at_(text.data()) {}

  // Millions of tokens are read, so each is written in place and not returned.
  void read(Token& token);

  // The same, but it gives `line_end` at the end of the line, and stays there.
  void read_in_line(Token& token);
  Token next_in_line() {
    Token token;
    read_in_line(token);
    return token;
  }

  // Passes over the rest of the line without looking for strings, as #error needs.
  std::string_view take_rest_of_line();

  // Gives `directive` if it has stopped after a #, `file_end` if the text has run out, and else
  // `line_end`.
  TokenKind skip_code(CodeSkip& skip);

  // For the start of a line inside `depth` open brackets: true if the line looks like a new
  // declaration, and the brackets are never closed.
  bool abandons_brackets(int depth) { return abandons_brackets(at_, depth); }

  size_t offset() const { return static_cast<size_t>(at_ - start_); }

  // The first thing that was opened and never closed, and so may hide some declarations.
  struct Unclosed {
    size_t offset = 0;
    std::string_view what{};  // "" if there is none
  };
  const Unclosed& unclosed() const { return unclosed_; }

 private:
  const char* skip_gap(const char* at) {
    if (*at == ' ') ++at;
    const bool is_over =
        *at == '/' ? at[1] != '/' && at[1] != '*' : *at == '\n' || (*at > ' ' && *at != '\\');
    return is_over ? at : skip_long_gap(at);
  }
  const char* skip_long_gap(const char* at);
  void read_line_start(Token& token);
  const char* skip_block_comment(const char* at);
  const char* skip_string(const char* at, bool& is_closed);
  bool abandons_brackets(const char* line, int depth);
  void note_unclosed(const char* at, std::string_view what);

  const char* start_;
  const char* at_;
  bool has_begun_ = false;
  Unclosed unclosed_;
  const char* brackets_close_at_ = nullptr;  // as the last look ahead found
  int failed_looks_ = 0;
};

}  // namespace mapgraft::dm
