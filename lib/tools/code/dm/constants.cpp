#include "tools/code/dm/constants.hpp"

#include <map>

#include "base/text.hpp"
#include "tools/code/dm/lexer.hpp"
#include "tools/code/dm/strings.hpp"

namespace mapgraft::dm {
namespace {

// The work that one value may take, with all the vars that it reads. Past it the value is unknown.
struct Allowance {
  // Each level of brackets pays for the text inside it, so a long value gets more.
  explicit Allowance(size_t length)
      : bytes(int64_t{256} * 1024 + 64 * static_cast<int64_t>(length)) {}

  int64_t bytes;
  size_t depth = 0;
  std::map<const VarEntry*, Constant> folded{};  // so that a var that is named twice is read once
};

std::optional<Constant> value_of(const TypeTree& tree, TypeId type, std::string_view var,
                                 Allowance& allowance);

class Folder {
 public:
  // `tree` may be null. `type` is the one in which the expression is written.
  Folder(std::string_view expression, const TypeTree* tree, TypeId type, Allowance& allowance)
      : lexer_(expression), tree_(tree), type_(type), allowance_(allowance) {}

  Constant fold() {
    advance();
    Constant value = expression();
    return token_.kind == TokenKind::line_end && !has_failed_ ? std::move(value) : Constant{};
  }

 private:
  void advance() { token_ = has_failed_ ? Token{} : lexer_.next_in_line(); }

  Constant fail() {
    has_failed_ = true;
    token_ = {};
    return {};
  }

  bool take(char mark) {
    if (!token_.is(mark)) return false;
    advance();
    return true;
  }

  Constant paid_for(Constant value) {
    constexpr int64_t cost_of_a_step = 16;
    allowance_.bytes -= cost_of_a_step + static_cast<int64_t>(value.text.size());
    return allowance_.bytes < 0 ? fail() : std::move(value);
  }

  // All recursion goes through here.
  template <class Read>
  Constant deeper(Read read) {
    if (allowance_.depth >= 2 * limits::nesting || allowance_.bytes < 0) return fail();
    ++allowance_.depth;
    Constant value = paid_for(read());
    --allowance_.depth;
    return value;
  }

  Constant expression() {
    Constant condition = binary(1);
    if (!take('?')) return condition;
    const Constant yes = deeper([&] { return expression(); });
    if (!take(':')) return fail();
    const Constant no = deeper([&] { return expression(); });
    return !condition.is_known() ? Constant{} : condition.is_true() ? yes : no;
  }

  Constant binary(int lowest) {
    Constant left = deeper([&] { return operand(); });
    while (token_.kind == TokenKind::punctuation && precedence_of(token_.text) >= lowest) {
      const std::string_view mark = token_.text;
      advance();
      const Constant right = deeper([&] { return binary(precedence_of(mark) + 1); });
      left = paid_for(apply_binary(mark, left, right));
    }
    return left;
  }

  Constant operand() {
    const Token first = token_;
    if (first.is('/')) return scoped(path());
    advance();
    if (first.is('-') || first.is('!') || first.is('~')) {
      return apply_unary(first.text[0], deeper([&] { return operand(); }));
    }
    if (first.is('(')) {
      const Constant inner = expression();
      return take(')') ? inner : fail();
    }
    if (first.is("::")) return var_after_colons(root_type);
    if (first.kind == TokenKind::number) return parse_number(first.text);
    if (first.kind == TokenKind::word)
      return take('(') ? call(first.text) : scoped(name(first.text));
    if (first.kind == TokenKind::resource) {
      return {Constant::Kind::resource, 0,
              std::string(first.text.substr(1, first.text.size() - 2))};
    }
    if (first.kind != TokenKind::text) return fail();
    std::optional<std::string> content = plain_content(first.text);
    return content ? Constant{Constant::Kind::text, 0, std::move(*content)} : Constant{};
  }

  Constant path() {
    std::string text;
    while (take('/') && token_.kind == TokenKind::word) {
      text.append("/").append(token_.text);
      advance();
    }
    return text.empty() ? fail() : Constant{Constant::Kind::path, 0, std::move(text)};
  }

  // A value, or with `::var` after a type, that type's value.
  Constant scoped(Constant value) {
    while (token_.is("::")) {
      advance();
      const bool is_type = tree_ != nullptr && value.is(Constant::Kind::path);
      const std::optional<TypeId> type = is_type ? tree_->find(value.text) : std::nullopt;
      if (!type) return fail();
      value = var_after_colons(*type);
    }
    return value;
  }

  Constant var_after_colons(TypeId type) {
    if (token_.kind != TokenKind::word || tree_ == nullptr) return fail();
    const std::string_view var = token_.text;
    advance();
    return value_of(*tree_, type, var, allowance_).value_or(Constant{});
  }

  Constant name(std::string_view word) {
    if (word == "null") return {Constant::Kind::null};
    if (tree_ == nullptr) return {};
    if (word == "type" || word == "__TYPE__") return {Constant::Kind::path, 0, tree_->path(type_)};
    if (word == "parent_type") return {Constant::Kind::path, 0, tree_->path(tree_->parent(type_))};
    for (const TypeId scope : {type_, root_type}) {
      const VarEntry* declared = tree_->declaration(scope, word);
      if (declared == nullptr) continue;
      if (!declared->is_const) break;
      return value_of(*tree_, scope, word, allowance_).value_or(Constant{});
    }
    return {};
  }

  // From just inside the bracket.
  Constant call(std::string_view function) {
    if (function == "nameof") return last_name_in_brackets();
    std::vector<Argument> arguments;
    while (!take(')')) {
      if (has_failed_) return {};
      // A bare word before = is text.
      Lexer ahead = lexer_;
      const bool is_bare_key = token_.kind == TokenKind::word && ahead.next_in_line().is('=');
      const std::string_view word = token_.text;
      Argument argument{{}, expression()};
      if (take('=')) {
        argument.key =
            is_bare_key ? Constant{Constant::Kind::text, 0, std::string(word)} : argument.value;
        argument.value = expression();
      }
      arguments.push_back(std::move(argument));
      if (!take(',') && !token_.is(')')) return fail();
    }
    return apply_function(function, arguments);
  }

  Constant last_name_in_brackets() {
    std::string_view last;
    for (int depth = 1; depth > 0; advance()) {
      if (token_.kind == TokenKind::line_end || has_failed_) return fail();
      depth += token_.is('(') ? 1 : token_.is(')') ? -1 : 0;
      if (token_.kind == TokenKind::word) last = token_.text;
    }
    return {Constant::Kind::text, 0, std::string(last)};
  }

  Lexer lexer_;
  Token token_;
  const TypeTree* tree_;
  TypeId type_;
  Allowance& allowance_;
  bool has_failed_ = false;
};

std::optional<Constant> value_of(const TypeTree& tree, TypeId type, std::string_view var,
                                 Allowance& allowance) {
  if (tree.declaration(type, var) == nullptr) return std::nullopt;
  if (var == "type" || var == "parent_type") {
    const TypeId named = var == "type" ? type : tree.parent(type);
    if (named != root_type) return Constant{Constant::Kind::path, 0, tree.path(named)};
  }
  const VarEntry& entry = *tree.nearest_entry(type, var);
  if (entry.value.empty()) return Constant{Constant::Kind::null};
  if (const auto known = allowance.folded.find(&entry); known != allowance.folded.end())
    return known->second;
  allowance.bytes -= static_cast<int64_t>(entry.value.size());
  Constant value = Folder(entry.value, &tree, entry.owner, allowance).fold();
  return allowance.folded[&entry] = std::move(value);
}

// Six digits, and three in an exponent, as BYOND prints them.
std::string number_notation(float number) {
  std::string text = fmt::format("{:g}", number == 0 ? 0.0F : number);
  if (text.ends_with("inf")) return text.substr(0, text.size() - 3) + "1.#INF";
  if (text.ends_with("nan")) return "1.#IND";
  if (const size_t e = text.find('e'); e != nowhere) text.insert(e + 2, 1, '0');
  return text;
}

}  // namespace

bool Constant::is_true() const { return is(Kind::number) ? number != 0 : !text.empty(); }

std::string Constant::notation() const {
  switch (kind) {
    case Kind::unknown: return "?";
    case Kind::null: return "null";
    case Kind::number: return number_notation(number);
    case Kind::text: return '"' + text + '"';
    case Kind::resource: return '\'' + joined(split(text, '\t'), "\\t") + '\'';
    case Kind::path:
    case Kind::object: break;
  }
  return text;
}

Constant fold(std::string_view expression) {
  const Buffer text(expression);
  Allowance allowance(expression.size());
  return Folder(text.view(), nullptr, root_type, allowance).fold();
}

std::optional<Constant> value_of(const TypeTree& tree, TypeId type, std::string_view var) {
  const VarEntry* entry = tree.nearest_entry(type, var);
  Allowance allowance(entry == nullptr ? 0 : entry->value.size());
  return value_of(tree, type, var, allowance);
}

}  // namespace mapgraft::dm
