// #define: what each macro stands for, and the tokens that a use of it gives.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/limits.hpp"
#include "formats/dm/lexer.hpp"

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
  explicit Macros(NameTable& names) : names_(names) {}

  // Reads the rest of a #define's line. False if it is malformed.
  bool define(Lexer& lexer);
  void undefine(Name name);

  // A macro stays valid after it has been undefined.
  const Macro* find(Name name) const { return name < by_name_.size() ? by_name_[name] : nullptr; }

  // Puts the tokens of one use on top of `stack`, with the first one topmost.
  void expand(const Macro& macro, const Token& use, const Arguments& arguments,
              std::vector<Token>& stack);

 private:
  bool read_parameters(Lexer& lexer, Macro& macro, std::vector<std::string_view>& parameters);
  Token quoted(const std::vector<Token>& argument);
  bool paste(Token& left, const Token& right);

  NameTable& names_;
  TextStore store_;
  std::vector<std::unique_ptr<Macro>> all_;
  std::vector<const Macro*> by_name_;
  Budget made_{limits::macro_tokens, "tokens from macros in one codebase"};
};

}  // namespace mapgraft::dm
