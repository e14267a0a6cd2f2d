// #define: what each macro stands for, and the tokens that a use of it gives.
#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "base/limits.hpp"
#include "tools/code/dm/lexer.hpp"
#include "tools/code/dm/names.hpp"

namespace mapgraft::dm {

struct Macro {
  // One token of the body.
  struct Part {
    Token token;
    int parameter = -1;      // the index of the parameter that it names
    bool is_quoted = false;  // #x
    bool is_pasted = false;  // ## comes before it
  };

  bool takes_arguments = false;
  bool is_variadic = false;  // its last parameter takes all that remain
  size_t parameters = 0;
  std::vector<Part> body;
};

using Arguments = std::vector<std::vector<Token>>;

class Macros {
 public:
  // Reads the rest of a #define's line. False if it is malformed.
  bool define(Lexer& lexer);
  void undefine(std::string_view name);

  // A macro stays valid after it has been undefined.
  const Macro* find(std::string_view name) const {
    return !name.empty() && sieve_[sieve_index(name)] ? look_up(name) : nullptr;
  }

  // What a macro with no parameters stands for, with others like it expanded; or else "".
  std::string text_of(std::string_view name) const;

  // Puts the tokens of one use on top of `stack`, with the first one topmost.
  void expand(const Macro& macro, const Token& use, const Arguments& arguments,
              std::vector<Token>& stack);

 private:
  bool read_parameters(Lexer& lexer, Macro& macro, std::vector<std::string_view>& parameters);
  Token quoted(const std::vector<Token>& argument);
  bool paste(Token& left, const Token& right);

  // Most words are no macro. This table of flags rules them out without hashing them.
  static constexpr int sieve_bits = 18;
  static constexpr size_t sieve_size = 1 << sieve_bits;
  static size_t sieve_index(std::string_view word) {
    const auto byte = [&](size_t at) { return uint32_t{static_cast<unsigned char>(word[at])}; };
    const uint32_t sample =
        byte(0) << 24 | byte(word.size() / 2) << 16 | byte(word.size() - 1) << 8;
    return (sample + static_cast<uint32_t>(word.size())) * 0x9E3779B1U >> (32 - sieve_bits);
  }
  const Macro* look_up(std::string_view name) const;

  std::bitset<sieve_size> sieve_;
  NameTable names_;
  TextStore store_;
  std::vector<std::unique_ptr<Macro>> all_;
  std::vector<const Macro*> by_name_;
  Budget made_{limits::macro_tokens, "tokens from macros in one codebase"};
};

}  // namespace mapgraft::dm
