#include "tools/code/dm/macros.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft::dm {

bool Macros::read_parameters(Lexer& lexer, Macro& macro,
                             std::vector<std::string_view>& parameters) {
  constexpr size_t most = 256;
  for (Token token = lexer.next_in_line(); !token.is(')'); token = lexer.next_in_line()) {
    if (token.kind == TokenKind::word && parameters.size() < most) {
      parameters.push_back(token.text);
    } else if (token.is("...")) {
      macro.is_variadic = true;
      if (parameters.empty() || token.follows_blank) parameters.emplace_back("__VA_ARGS__");
    } else if (!token.is(',')) {
      return false;
    }
  }
  macro.takes_arguments = true;
  macro.parameters = parameters.size();
  return true;
}

bool Macros::define(Lexer& lexer) {
  const Token name = lexer.next_in_line();
  if (name.kind != TokenKind::word) return false;
  auto macro = std::make_unique<Macro>();
  std::vector<std::string_view> parameters;
  Token token = lexer.next_in_line();
  if (token.is('(') && !token.follows_blank) {
    if (!read_parameters(lexer, *macro, parameters)) return false;
    token = lexer.next_in_line();
  }
  for (Macro::Part part; token.kind != TokenKind::line_end; token = lexer.next_in_line()) {
    if (token.is("##") || token.is('#')) {
      (token.is('#') ? part.is_quoted : part.is_pasted) = true;
      continue;
    }
    made_.charge(1);
    if (token.kind == TokenKind::word) {
      const auto found = std::ranges::find(parameters, token.text);
      if (found != parameters.end()) part.parameter = static_cast<int>(found - parameters.begin());
    }
    token.text = store_.add(token.text);
    part.token = token;
    macro->body.push_back(std::exchange(part, {}));
  }
  const Name id = names_.add(name.text);
  if (id == by_name_.size()) by_name_.emplace_back();
  sieve_.set(sieve_index(name.text));
  by_name_[id] = all_.emplace_back(std::move(macro)).get();
  return true;
}

std::string Macros::text_of(std::string_view name) const {
  constexpr int most_tokens = 1000;
  if (find(name) == nullptr) return "";
  std::string text;
  std::vector<std::string_view> waiting = {name};
  for (int count = 0; !waiting.empty(); ++count) {
    const std::string_view word = waiting.back();
    waiting.pop_back();
    const Macro* macro = find(word);
    if (count == most_tokens || (macro != nullptr && macro->takes_arguments)) return "";
    if (macro == nullptr) {
      text.append(word).append(" ");
      continue;
    }
    for (size_t i = macro->body.size(); i-- > 0;) waiting.push_back(macro->body[i].token.text);
  }
  return text;
}

void Macros::undefine(std::string_view name) {
  if (const std::optional<Name> id = names_.find(name)) by_name_[*id] = nullptr;
}

const Macro* Macros::look_up(std::string_view name) const {
  const std::optional<Name> id = names_.find(name);
  return id ? by_name_[*id] : nullptr;
}

Token Macros::quoted(const std::vector<Token>& argument) {
  std::string text(1, '"');
  for (const Token& token : argument) {
    if (token.follows_blank && text.size() > 1) text += ' ';
    made_.charge(token.text.size());
    for (const char c : token.text) {
      if (c == '"' || c == '\\' || c == '[') text += '\\';
      text += c == '\n' ? ' ' : c;
    }
  }
  return {store_.add(text + '"'), TokenKind::text};
}

// Only words and numbers can become one token.
bool Macros::paste(Token& left, const Token& right) {
  const auto can_join = [](const Token& it) {
    return it.kind == TokenKind::word || it.kind == TokenKind::number;
  };
  if (!can_join(left) || !can_join(right)) return false;
  made_.charge(left.text.size() + right.text.size());
  left.text = store_.add(std::string(left.text).append(right.text));
  return true;
}

void Macros::expand(const Macro& macro, const Token& use, const Arguments& arguments,
                    std::vector<Token>& stack) {
  require_within(use.depth + 1U, limits::macro_depth, "macros inside one another");
  const size_t bottom = stack.size();
  const auto add = [&](Token token, bool is_pasted) {
    token.depth = static_cast<uint16_t>(use.depth + 1);
    token.follows_blank =
        stack.size() == bottom ? use.follows_blank : token.follows_blank && !is_pasted;
    if (!is_pasted || stack.size() == bottom || !paste(stack.back(), token)) stack.push_back(token);
  };
  const std::vector<Token> none;
  for (const Macro::Part& part : macro.body) {
    if (part.parameter < 0) {
      add(part.token, part.is_pasted);
      continue;
    }
    const auto index = static_cast<size_t>(part.parameter);
    const std::vector<Token>& argument = index < arguments.size() ? arguments[index] : none;
    require_within(stack.size() + argument.size(), limits::macro_use_tokens,
                   "tokens from one use of a macro");
    if (part.is_quoted) {
      add(quoted(argument), false);
      continue;
    }
    // In `f(a, ##rest)`, the comma goes if nothing follows it.
    if (argument.empty() && part.is_pasted && macro.is_variadic && index + 1 == macro.parameters &&
        stack.size() > bottom && stack.back().is(',')) {
      stack.pop_back();
    }
    for (size_t i = 0; i < argument.size(); ++i) {
      Token token = argument[i];
      if (i == 0) token.follows_blank = part.token.follows_blank;
      add(token, i == 0 && part.is_pasted);
    }
  }
  made_.charge(stack.size() - bottom + arguments.size() + 1);
  std::reverse(stack.begin() + static_cast<ptrdiff_t>(bottom), stack.end());
}

}  // namespace mapgraft::dm
