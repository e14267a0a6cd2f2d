// The loose notation of boards and tile files: JSONC, and also bare keys and values, single and
// curly quotes, leading commas, no commas between lines, no outer braces, and a final ";".
#include "board/board.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

class NotationReader {
 public:
  explicit NotationReader(const Source& source) : source_(source), text_(source.text()) {}

  Json run() {
    require_within(text_.size(), limits::json_bytes, "bytes of JSON", {source_.name()});
    skip(false);
    if (peek() == '\0') source_.fail(0, "this file is empty");
    Json json = placed(at_);
    if (peek() == '{' || peek() == '[') {
      value(json, 0, false);
    } else {
      json.kind = Json::Kind::object;
      items(json, '\0', at_, 1);
    }
    skip(true);
    if (peek() != '\0') source_.fail(at_, "expected the end of the file");
    return json;
  }

 private:
  char peek() const { return text_.data()[at_]; }

  Json placed(size_t offset) {
    source_.require_within(++values_, limits::json_values, "JSON keys and values", offset);
    return {Json::Kind::null, source_.line_at(offset), source_.column_at(offset)};
  }

  void skip(bool separators) {
    for (at_ = skip_gap(text_, at_); separators && (peek() == ',' || peek() == ';');) {
      at_ = skip_gap(text_, at_ + 1);
    }
    if (text_.substr(at_).starts_with("/*")) source_.fail(at_, "this comment is never closed");
  }

  size_t quote_length(size_t at) const {
    for (const std::string_view quote : {"\"", "'", "\u2018", "\u2019", "\u201C", "\u201D"}) {
      if (text_.substr(at).starts_with(quote)) return quote.size();
    }
    return 0;
  }

  std::string quoted() {
    const size_t start = at_;
    const size_t length = quote_length(start);
    const auto closes = [&] {
      return length == 1 ? peek() == text_[start] : quote_length(at_) == length;
    };
    for (at_ += length; !closes(); ++at_) {
      if (peek() == '\\' && text_[start] == '"' && at_ + 1 < text_.size()) ++at_;
      if (peek() == '\n' || peek() == '\0') source_.fail(start, "this string is never closed");
    }
    at_ += length;
    const std::string_view whole = text_.substr(start, at_ - start);
    if (whole[0] != '"' || !contains(whole, "\\")) {
      return std::string(whole.substr(length, whole.size() - 2 * length));
    }
    try {
      return read_jsonc(Source("", whole)).text;
    } catch (const Error& error) {
      source_.fail(start, error.cause);
    }
  }

  // A bare value, such as `@initiative < 1D6`, runs to the end of its line.
  void bare(Json& json, bool in_list) {
    const size_t start = at_;
    while (std::string_view(",;]}[{\n\0", 8).find(peek()) == nowhere &&
           !(in_list && is_blank(peek())) && !text_.substr(at_).starts_with("//") &&
           !text_.substr(at_).starts_with("/*")) {
      const size_t close = peek() == '"' || peek() == '\''
                               ? text_.find_first_of(std::string{peek(), '\n'}, at_ + 1)
                               : nowhere;
      at_ = close != nowhere && text_[close] != '\n' ? close + 1 : at_ + 1;
    }
    json.text = trim(text_.substr(start, at_ - start));
    if (json.text.empty()) source_.fail(start, "a value is missing here");
    const bool is_truth = json.text == "true" || json.text == "false";
    json.kind = json.text == "null" || json.text == "None" ? Json::Kind::null
                : is_truth                                 ? Json::Kind::boolean
                : parse_integer(json.text)                 ? Json::Kind::number
                                                           : Json::Kind::text;
  }

  void value(Json& json, size_t depth, bool in_list) {
    if (peek() == '[' || peek() == '{') {
      const size_t open = at_++;
      source_.require_within(depth + 1, limits::nesting, "levels of nesting", open);
      json.kind = text_[open] == '[' ? Json::Kind::list : Json::Kind::object;
      items(json, text_[open] == '[' ? ']' : '}', open, depth + 1);
      ++at_;
    } else if (quote_length(at_) != 0) {
      json.kind = Json::Kind::text;
      json.text = quoted();
    } else {
      bare(json, in_list);
    }
  }

  void key(Json& member, const Json& object) {
    const size_t start = at_;
    while (is_word(peek()) || peek() == '$') ++at_;
    member.key = at_ == start && quote_length(at_) != 0
                     ? quoted()
                     : std::string(text_.substr(start, at_ - start));
    skip(false);
    if (at_ == start || peek() != ':') {
      source_.fail(at_, at_ == start ? "expected a key"
                                     : "expected \":\" after the key " + in_quotes(member.key));
    }
    source_.require_within(object.items.size() + 1, limits::board_keys, "keys in one object",
                           start);
    if (object.find(member.key) != nullptr) {
      source_.fail(start, fmt::format("the key {} is given twice", in_quotes(member.key)));
    }
    ++at_;
    const int line = source_.line_at(at_);
    skip(false);
    if (source_.line_at(at_) != line && is_word(peek())) {
      source_.fail(start, fmt::format("the key {} has no value", in_quotes(member.key)));
    }
  }

  void items(Json& json, char close, size_t open, size_t depth) {
    for (skip(true); peek() != close; skip(true)) {
      if (peek() == '\0' || (close != '\0' && (peek() == ']' || peek() == '}'))) {
        source_.fail(open, fmt::format("this \"{}\" is never closed", text_[open]));
      }
      Json item = placed(at_);
      if (close != ']') key(item, json);
      value(item, depth, close == ']');
      json.items.push_back(std::move(item));
    }
  }

  const Source& source_;
  std::string_view text_;
  size_t at_ = 0;
  size_t values_ = 0;
};

}  // namespace

Json read_notation(const Source& source) { return NotationReader(source).run(); }

}  // namespace mapgraft
