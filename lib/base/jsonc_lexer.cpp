// Turns JSONC into JSON of the same length, and names the mistakes that people make in it.
#include "base/json.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

class JsoncLexer {
 public:
  JsoncLexer(const Source& source, size_t length)
      : source_(source), text_(source.text().substr(0, length)), plain_{Buffer(text_), {}} {
    plain_.tokens.reserve(64);
  }

  PlainJson run() {
    skip_gap();
    if (at_ == text_.size()) source_.fail(0, "this is empty, where JSON was expected");
    value(0);
    skip_gap();
    if (at_ != text_.size()) unexpected("the end of the file");
    return std::move(plain_);
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void blank(size_t from, size_t to) {
    std::fill(plain_.text.data() + from, plain_.text.data() + to, ' ');
  }

  void note_token(size_t start) {
    source_.require_within(plain_.tokens.size() + 1, limits::json_values, "JSON keys and values",
                           start);
    plain_.tokens.push_back({static_cast<uint32_t>(start), static_cast<uint32_t>(at_ - start)});
  }

  void skip_gap() {
    for (;;) {
      while (peek() == ' ' || peek() == '\n' || peek() == '\t' || peek() == '\r') ++at_;
      const size_t start = at_;
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with("//")) {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (rest.starts_with("/*")) {
        const size_t close = text_.find("*/", at_ + 2);
        if (close == nowhere) source_.fail(at_, "this comment is never closed");
        at_ = close + 2;
      } else if (rest.starts_with("\xC2\xA0")) {  // a no-break space, from a web page
        at_ += 2;
      } else {
        return;
      }
      blank(start, at_);
    }
  }

  void refuse_curly_quote(size_t offset) const {
    for (const std::string_view quote :
         {"\u201C", "\u201D", "\u201E", "\u2018", "\u2019", "\x93", "\x94"}) {
      if (text_.substr(offset).starts_with(quote)) {
        source_.fail(offset, "this is a curly quote", "JSON needs the straight quote, \"");
      }
    }
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    refuse_curly_quote(at_);
    if (peek() == '\'') {
      source_.fail(at_, "this is a single quote", "JSON needs the double quote, \"");
    }
    const std::string_view found =
        text_.substr(at_, std::min<size_t>(text_.find('\n', at_) - at_, 24));
    source_.fail(at_, fmt::format("expected {}, but found {}", wanted,
                                  found.empty() ? "the end" : in_quotes(found)));
  }

  void string() {
    const size_t start = at_++;
    while (peek() != '"') {
      if (peek() == '\n' || at_ >= text_.size()) {
        if (const size_t curly = text_.substr(0, at_).find("\u201D", start); curly != nowhere) {
          refuse_curly_quote(curly);
        }
        source_.fail(start, "this string is never closed");
      }
      at_ += peek() == '\\' ? 2U : 1U;
    }
    ++at_;
    note_token(start);
  }

  void word() {
    const size_t start = at_;
    while (is_word(peek()) || peek() == '-' || peek() == '+' || peek() == '.') ++at_;
    if (at_ == start) unexpected("a value");
    note_token(start);
    // simdjson refuses an integer past 64 bits. The tree keeps the digits, which a seed may need.
    const std::string_view digits =
        text_.substr(start, at_ - start).substr(text_[start] == '-' ? 1 : 0);
    if (digits.size() > 18 && digits[0] != '0' && std::ranges::all_of(digits, is_digit)) {
      blank(start + 2, at_);
    }
  }

  void value(size_t depth) {
    if (peek() == '"') return string();
    if (peek() == '[' || peek() == '{') return container(depth + 1);
    word();
  }

  void key() {
    if (peek() != '"') unexpected("a key in double quotes");
    string();
    skip_gap();
    if (peek() != ':') unexpected("\":\"");
    ++at_;
    skip_gap();
  }

  void container(size_t depth) {
    const size_t start = at_++;
    source_.require_within(depth, limits::nesting, "levels of nesting in JSON", start);
    note_token(start);
    const char close = text_[start] == '[' ? ']' : '}';
    const auto require_more = [&] {
      skip_gap();
      if (at_ == text_.size()) {
        source_.fail(start, fmt::format("this \"{}\" is never closed", text_[start]));
      }
    };
    for (require_more(); peek() != close;) {
      if (close == '}') key();
      value(depth);
      const size_t value_end = at_;
      require_more();
      if (peek() == ',') {
        const size_t comma = at_++;
        require_more();
        if (peek() == close) blank(comma, comma + 1);
      } else if (peek() == '"' || peek() == '{' || peek() == '[') {
        source_.fail(value_end, "a comma is missing here");
      } else if (peek() != close) {
        unexpected(fmt::format("\",\" or \"{}\"", close));
      }
    }
    ++at_;
  }

  const Source& source_;
  std::string_view text_;
  PlainJson plain_;
  size_t at_ = 0;
};

}  // namespace

PlainJson to_plain_json(const Source& source, size_t length) {
  return JsoncLexer(source, length).run();
}

}  // namespace mapgraft
