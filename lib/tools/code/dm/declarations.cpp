// The third stage: turns the preprocessor's tokens into types and vars, and passes over procs.
#include "tools/code/dm/reader.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft::dm {
namespace {

// What the path so far has come to. `/obj/item/var/const` is at the vars of /obj/item.
struct Place {
  enum class Holds { types, vars, procs, code };

  TypeId type = root_type;
  Holds holds = Holds::types;
  bool is_const = false;
  bool is_unmappable = false;
};
using Holds = Place::Holds;

// A path that later statements are nested under, by indentation or by braces.
struct Block {
  Place place;
  int indent;
  size_t brace_file = 0;  // if it has braces, the depth of the file that opened them

  bool has_braces() const { return brace_file != 0; }
};

class DeclarationReader {
 public:
  DeclarationReader(Preprocessor& tokens, TypeTree& tree) : tokens_(tokens), tree_(tree) {}

  void read() {
    for (advance(); !tokens_.is_done();) {
      if (token_.kind == TokenKind::line_start) {
        indent_ = token_.indent;
        advance();
      } else if (token_.kind == TokenKind::file_end) {
        end_file();
      } else if (token_.is(';')) {
        advance();
      } else if (token_.is('{')) {
        open_braces();
      } else if (token_.is('}')) {
        close_braces();
      } else {
        read_statement();
      }
    }
  }

 private:
  void advance() { tokens_.read(token_); }

  bool is_at_statement_end() const {
    return token_.kind == TokenKind::line_start || token_.kind == TokenKind::file_end ||
           token_.is(';') || token_.is('}');
  }

  // Passes over the current token, and the code that follows it.
  void skip(CodeSkip code) {
    code.is_in_braces = open_braces_ > 0;
    tokens_.put_back(token_);
    tokens_.skip_code(code);
    advance();
  }

  void skip_brackets() { skip({.indent = indent_, .ends_with_bracket = true}); }

  // The same for the body of one of this type's procs.
  void skip_body(TypeId type, CodeSkip code) {
    code.uses = &uses_;
    skip(code);
    for (const std::string& name : uses_.names) tree_.note_direction(type, name);
    uses_.names.clear();
  }

  // Goes on at the next line that is not nested under this one.
  void recover(std::string_view problem) {
    tokens_.files().report(fmt::format("this line cannot be read: {}", problem));
    if (token_.kind != TokenKind::file_end) skip({.indent = indent_});
  }

  void end_file() {
    while (open_braces_ > 0 && innermost_braces().brace_file == tokens_.files().depth()) {
      tokens_.files().report("a { is never closed");
      leave_braces();
    }
    advance();
  }

  const Block& innermost_braces() const {
    return *std::find_if(blocks_.rbegin(), blocks_.rend(),
                         [](const Block& block) { return block.has_braces(); });
  }

  // The braces belong to the path before them, even if that is on the line above.
  void open_braces() {
    if (!blocks_.empty() && blocks_.back().place.holds == Holds::code) {
      const TypeId type = blocks_.back().place.type;
      blocks_.pop_back();
      return skip_body(type, {.indent = indent_, .ends_with_bracket = true});
    }
    if (blocks_.empty() || blocks_.back().has_braces()) push(current_place());
    blocks_.back().brace_file = tokens_.files().depth();
    ++open_braces_;
    advance();
  }

  void leave_braces() {
    while (!blocks_.back().has_braces()) blocks_.pop_back();
    indent_ = blocks_.back().indent;
    blocks_.pop_back();
    --open_braces_;
  }

  void close_braces() {
    open_braces_ > 0 ? leave_braces() : tokens_.files().report("this } closes nothing");
    advance();
  }

  Place current_place() const { return blocks_.empty() ? Place{} : blocks_.back().place; }

  void push(const Place& place) {
    require_within(blocks_.size(), limits::nesting, "blocks inside one another");
    blocks_.push_back({place, indent_});
  }

  void read_statement() {
    while (!blocks_.empty() && !blocks_.back().has_braces() && blocks_.back().indent >= indent_) {
      blocks_.pop_back();
    }
    Place place = current_place();
    if (place.holds == Holds::code) return skip_body(place.type, {.indent = blocks_.back().indent});
    if (token_.is('/')) {
      if (place.holds == Holds::types) place = {};
      advance();
    }
    if (is_at_statement_end()) return;
    if (token_.kind != TokenKind::word) return recover(unexpected());
    // As in code that was pasted from a web page. The second form is Windows-1252's.
    if (token_.text.starts_with("\xC2\xA0") || token_.text.starts_with('\xA0'))
      return recover("it is indented with no-break spaces; use tabs");

    const std::optional<std::string_view> name = read_path(place);
    const bool is_operator = name && name == "operator" && !token_.is('=') &&
                             place.holds != Holds::vars && !is_at_statement_end();
    if (is_operator) {
      skip({.indent = indent_});
    } else if (token_.is('(') && name) {
      read_proc(place.type);
    } else if (place.holds == Holds::vars && name) {
      read_vars(place, *name);
    } else if (token_.is('=') && name && place.holds == Holds::types) {
      read_value({place.type, tree_.names.add(*name), false, false});
    } else if (is_at_statement_end() || token_.is('{')) {
      if (name && place.holds == Holds::types) place.type = tree_.add_type(place.type, *name);
      if (name && place.holds == Holds::procs) place.holds = Holds::code;
      push(place);
    } else if (token_.kind == TokenKind::word && name && place.holds == Holds::types) {
      read_var_after_blank(place.type, *name);
    } else {
      recover(unexpected());
    }
  }

  // BYOND takes `water volume = 5` for `water/volume = 5`, though it is as often a slip.
  void read_var_after_blank(TypeId above, std::string_view type) {
    const Name var = tree_.names.add(token_.text);
    advance();
    if (!token_.is('=')) return recover(unexpected());
    tokens_.files().report(
        fmt::format("\"{0} {1}\" is read as {0}/{1}", type, tree_.names.text(var)));
    read_value({tree_.add_type(above, type), var, false, false});
  }

  std::string unexpected() const {
    return token_.kind == TokenKind::invalid ? "a string is not closed"
           : token_.text.empty()             ? "it ends too soon"
                                 : fmt::format("{} was not expected", in_quotes(token_.text));
  }

  // Moves `place` along a path. Gives the last name, which may be a type's, a var's or a proc's; or
  // nothing if the path ends with a keyword.
  std::optional<std::string_view> read_path(Place& place) {
    std::optional<std::string_view> name;
    while (token_.kind == TokenKind::word ||
           (token_.kind == TokenKind::number && !token_.follows_blank)) {
      if (name && place.holds == Holds::types) place.type = tree_.add_type(place.type, *name);
      const std::string_view word = token_.text;
      name.reset();
      if (word == "var") {
        place.holds = Holds::vars;
      } else if (place.holds == Holds::types && (word == "proc" || word == "verb")) {
        place.holds = Holds::procs;
      } else if (place.holds == Holds::vars && word == "const") {
        place.is_const = true;
      } else if (place.holds == Holds::vars &&
                 (word == "static" || word == "global" || word == "tmp")) {
        place.is_unmappable = true;
        name = word;
      } else {
        name = word;
      }
      advance();
      // Old code parts names with dots, or puts a blank after `var`.
      if (token_.is('/') || token_.is('.')) {
        advance();
      } else if (name) {
        break;
      }
    }
    return name;
  }

  void read_proc(TypeId type) {
    skip_brackets();
    if (token_.is_word("as")) {
      while (!is_at_statement_end() && !token_.is('{')) advance();
    }
    push({type, Holds::code});
    if (!is_at_statement_end() && !token_.is('{')) skip_body(type, {.indent = indent_});
  }

  // `var/a`, `var/list/a[4]`, `var/a = 1, b = 2`; or `var/list` at the head of a block.
  void read_vars(Place place, std::optional<std::string_view> name) {
    if (token_.is('{') || (token_.kind == TokenKind::line_start && token_.indent > indent_)) {
      return push(place);
    }
    while (name) {
      const VarEntry entry{place.type, tree_.names.add(*name), true, place.is_const,
                           place.is_unmappable};
      while (token_.is('[')) skip_brackets();
      token_.is('=') ? read_value(entry) : tree_.add_var(entry);
      if (token_.is_word("as") || token_.is_word("in")) {
        while (!is_at_statement_end()) advance();
      }
      if (!token_.is(',')) break;
      advance();
      name = read_path(place);
    }
    if (!is_at_statement_end()) recover(unexpected());
  }

  bool is_at_value_end(int depth, size_t own_file) {
    if (token_.kind == TokenKind::file_end)
      return depth == 0 || tokens_.files().depth() <= own_file;
    if (depth == 0) return is_at_statement_end() || token_.is(',') || token_.is_word("as");
    return token_.kind == TokenKind::line_start && token_.indent == 0 &&
           tokens_.files().lexer().abandons_brackets(depth);
  }

  // From the = on.
  void read_value(VarEntry entry) {
    const size_t own_file = tokens_.files().depth();
    value_.clear();
    int depth = 0;
    bool is_damaged = false;
    for (advance(); !is_at_value_end(depth, own_file); advance()) {
      depth += token_.opens() ? 1 : token_.closes() ? -1 : 0;
      if (depth < 0 || token_.kind == TokenKind::invalid) {
        is_damaged = true;
        break;
      }
      if (!value_.empty()) value_ += ' ';
      value_ += token_.text;
      require_within(value_.size(), limits::value_bytes, "bytes in one value");
    }
    entry.value = is_damaged || depth > 0 || value_.empty() ? "?" : std::string_view(value_);
    tree_.add_var(entry);
    if (is_damaged) {
      recover(unexpected());
    } else if (depth > 0) {
      tokens_.files().report("a bracket before this line is never closed");
    } else if (!entry.is_declared && token_.is(',')) {
      advance();
    }
  }

  Preprocessor& tokens_;
  TypeTree& tree_;
  Token token_;
  int indent_ = 0;  // of the current line
  std::vector<Block> blocks_;
  int open_braces_ = 0;
  std::string value_;
  DirectionUses uses_;
};

}  // namespace

void read_declarations(Preprocessor& tokens, TypeTree& tree) {
  DeclarationReader(tokens, tree).read();
}

}  // namespace mapgraft::dm
