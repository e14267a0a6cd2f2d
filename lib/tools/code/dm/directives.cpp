// The half of the preprocessor that obeys lines that start with #.
#include <algorithm>

#include "base/text.hpp"
#include "tools/code/dm/constants.hpp"
#include "tools/code/dm/preprocessor.hpp"

namespace mapgraft::dm {
namespace {

void finish_line(Lexer& lexer) {
  while (lexer.next_in_line().kind != TokenKind::line_end) {
  }
}

bool opens_condition(std::string_view name) {
  return name == "if" || name == "ifdef" || name == "ifndef";
}

// Of the rest of a directive's line.
bool asks_for_version(Lexer ahead) {
  for (Token token; (token = ahead.next_in_line()).kind != TokenKind::line_end;) {
    if (token.is_word("DM_VERSION") || token.is_word("DM_BUILD")) return true;
  }
  return false;
}

}  // namespace

void Preprocessor::obey_directive() {
  Lexer& lexer = files_.lexer();
  const std::string_view name = lexer.next_in_line().text;
  if (name == "define") {
    read_define();
  } else if (name == "include") {
    read_include();
  } else if (name == "undef") {
    macros_.undefine(lexer.next_in_line().text);
  } else if (name == "pragma") {
    if (lexer.next_in_line().is_word("multiple")) files_.allow_again();
  } else if (name == "error") {
    const std::string_view text = trim(lexer.take_rest_of_line());
    // The game is built with a version of BYOND that it accepts, whichever this reader stands for.
    if (std::ranges::none_of(conditions_, &Condition::asks_for_version))
      gaps_.warnings.add(files_.where(), "the code stops here with #error " + in_quotes(text));
  } else if (name == "warn" || name == "warning") {
    lexer.take_rest_of_line();
  } else if (obey_conditional(name)) {
    return;
  } else {
    files_.report(fmt::format("the directive {} is unknown here", in_quotes(name)));
  }
  finish_line(lexer);
}

void Preprocessor::read_define() {
  Lexer ahead = files_.lexer();
  if (ahead.next_in_line().is_word("FILE_DIR")) {
    const Token folder = ahead.next_in_line();
    std::string text(folder.text);
    if (folder.kind == TokenKind::text) {
      text = text.substr(1, text.size() - 2);
    } else {
      for (Token more; (more = ahead.next_in_line()).kind != TokenKind::line_end;)
        text += more.text;
    }
    resource_folders.push_back(std::move(text));
  }
  if (!macros_.define(files_.lexer())) files_.report("this #define cannot be read");
}

void Preprocessor::read_include() {
  const std::string_view line = trim(files_.lexer().take_rest_of_line());
  const size_t end = line.find('"', 1);
  if (line.starts_with('"') && end != nowhere) return files_.include(line.substr(1, end - 1));
  gaps_.add_unread_file(
      files_.where(),
      fmt::format("only a file's name in quotes can be included, and not {}", in_quotes(line)));
}

// False if this is no conditional directive, or has no #if to belong to.
bool Preprocessor::obey_conditional(std::string_view name) {
  if (opens_condition(name)) {
    const bool is_of_version = asks_for_version(files_.lexer());
    conditions_.push_back({files_.depth(), is_true(name), is_of_version});
    if (!conditions_.back().has_been_true) skip_branches();
    return true;
  }
  if (conditions_.empty() || (name != "elif" && name != "else" && name != "endif")) return false;
  finish_line(files_.lexer());
  name == "endif" ? conditions_.pop_back() : skip_branches();
  return true;
}

// Passes over code until a branch of the innermost condition is taken, or the condition ends.
void Preprocessor::skip_branches() {
  Lexer& lexer = files_.lexer();
  Condition& condition = conditions_.back();
  int inner = 0;
  for (CodeSkip all; lexer.skip_code(all) == TokenKind::directive;) {
    const std::string_view name = lexer.next_in_line().text;
    if (inner == 0 && name == "elif" && asks_for_version(lexer)) condition.asks_for_version = true;
    const bool may_take = inner == 0 && !condition.has_been_true;
    if (may_take && (name == "else" || (name == "elif" && is_true(name)))) {
      condition.has_been_true = true;
      return finish_line(lexer);
    }
    if (name == "error" || name == "warn") lexer.take_rest_of_line();
    finish_line(lexer);
    if (opens_condition(name)) ++inner;
    if (name == "endif" && inner-- == 0) return conditions_.pop_back();
  }
}

// The rest of the line, with macros, defined() and fexists() worked out, and 0 for other words.
std::string Preprocessor::read_condition() {
  const auto bottom = static_cast<ptrdiff_t>(pending_.size());
  do {
    pending_.push_back(files_.lexer().next_in_line());
  } while (pending_.back().kind != TokenKind::line_end);
  std::reverse(pending_.begin() + bottom, pending_.end());

  std::string text;
  Token token;
  for (read(token); token.kind != TokenKind::line_end; read(token)) {
    if (token.kind != TokenKind::word) {
      text.append(token.text).append(" ");
    } else if (token.text != "defined" && token.text != "fexists") {
      text += "0 ";
    } else {
      const bool has_brackets = pending_.back().is('(');
      if (has_brackets) pending_.pop_back();
      Token subject;
      token.text == "defined" ? read_unexpanded(subject) : read(subject);
      if (subject.kind == TokenKind::line_end) return "";
      if (has_brackets && pending_.back().is(')')) pending_.pop_back();
      const bool is_quoted = subject.kind == TokenKind::text || subject.kind == TokenKind::resource;
      const bool is_there =
          is_quoted ? files_.exists(subject.text.substr(1, subject.text.size() - 2))
                    : subject.kind == TokenKind::word && macros_.find(subject.text) != nullptr;
      text += is_there ? "1 " : "0 ";
    }
    require_within(text.size(), limits::macro_use_tokens, "characters in the condition of an #if");
  }
  return text;
}

bool Preprocessor::is_true(std::string_view directive) {
  if (directive == "ifdef" || directive == "ifndef") {
    const bool is_defined = macros_.find(files_.lexer().next_in_line().text) != nullptr;
    finish_line(files_.lexer());
    return is_defined == (directive == "ifdef");
  }
  const Constant value = fold(read_condition());
  if (!value.is_known())
    files_.report("this condition cannot be worked out, and is taken as false");
  return value.is_true();
}

}  // namespace mapgraft::dm
