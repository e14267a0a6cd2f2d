#include "tools/code/dm/preprocessor.hpp"

#include "base/text.hpp"

namespace mapgraft::dm {

Preprocessor::Preprocessor(const Files& files, const std::string& dme, std::string_view prelude,
                           Gaps& gaps)
    : gaps_(gaps), files_(files, dme, gaps) {
  files_.push(Source("the defines", prelude));
}

void Preprocessor::close_file() {
  while (!conditions_.empty() && conditions_.back().file_depth == files_.depth()) {
    files_.report("an #if has no #endif");
    conditions_.pop_back();
  }
  files_.pop();
  is_at_file_end_ = false;
}

void Preprocessor::read_unexpanded(Token& token) {
  if (!pending_.empty()) {
    token = pending_.back();
    pending_.pop_back();
    return;
  }
  if (is_at_file_end_) close_file();
  while (!files_.empty()) {
    files_.lexer().read(token);
    is_at_file_end_ = token.kind == TokenKind::file_end;
    if (token.kind != TokenKind::directive) return;
    obey_directive();
  }
  token = {};
}

// Only round brackets shield a comma. False if the call is never closed.
bool Preprocessor::read_arguments(const Macro& macro, Arguments& arguments) {
  arguments.emplace_back();
  for (int depth = 1;;) {
    Token token;
    read_unexpanded(token);
    if (token.kind == TokenKind::file_end || token.kind == TokenKind::line_end ||
        (token.kind == TokenKind::line_start && token.indent == 0 &&
         files_.lexer().abandons_brackets(depth))) {
      put_back(token);
      return false;
    }
    if (token.is('(')) ++depth;
    if (token.is(')') && --depth == 0) return true;
    const bool takes_the_rest = macro.is_variadic && arguments.size() == macro.parameters;
    if (token.is(',') && depth == 1 && !takes_the_rest) {
      arguments.emplace_back();
    } else if (token.kind != TokenKind::line_start) {
      arguments.back().push_back(token);
    }
  }
}

// False if the name stands for itself, since the macro takes arguments and is given none.
// Inlined, it would slow `read` for every other token.
[[gnu::noinline]] bool Preprocessor::expand(const Macro& macro, const Token& use) {
  Arguments arguments;
  if (macro.takes_arguments) {
    if (pending_.empty()) {
      const Token following = files_.lexer().next_in_line();
      if (following.kind == TokenKind::line_end) return false;
      put_back(following);
    }
    if (!pending_.back().is('(')) return false;
    pending_.pop_back();
    if (!read_arguments(macro, arguments)) {
      files_.report("the arguments of a macro are never closed");
      return true;
    }
  }
  macros_.expand(macro, use, arguments, pending_);
  return true;
}

void Preprocessor::read(Token& token) {
  for (;;) {
    read_unexpanded(token);
    const Macro* macro = token.kind == TokenKind::word ? macros_.find(token.text) : nullptr;
    if (macro == nullptr || !expand(*macro, token)) return;
  }
}

void Preprocessor::skip_code(CodeSkip skip) {
  while (!pending_.empty()) {
    const Token token = pending_.back();
    const bool ends_line = token.kind == TokenKind::line_start && token.indent <= skip.indent;
    if (token.kind == TokenKind::file_end ||
        (skip.depth == 0 && (ends_line || (token.is('}') && skip.is_in_braces)))) {
      return;
    }
    pending_.pop_back();
    if (token.opens()) ++skip.depth;
    if (token.closes() && skip.depth > 0 && --skip.depth == 0 && skip.ends_with_bracket) return;
  }
  const size_t own_file = files_.depth();
  for (TokenKind stop{}; (stop = files_.lexer().skip_code(skip)) != TokenKind::line_end;) {
    if (stop == TokenKind::directive) {
      obey_directive();
    } else if (files_.depth() > own_file) {
      close_file();
    } else {
      if (skip.depth > 0) files_.report("a bracket is never closed");
      return;
    }
  }
}

}  // namespace mapgraft::dm
