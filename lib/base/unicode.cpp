#include "base/unicode.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <iterator>

namespace mapgraft {

std::optional<char32_t> take_character(std::string_view& text) {
  constexpr size_t longest = 4;
  const char* at = text.data();
  if (utf8::find_invalid(at, at + std::min(text.size(), longest)) == at) return std::nullopt;
  const char32_t character = utf8::unchecked::next(at);
  text.remove_prefix(static_cast<size_t>(at - text.data()));
  return character;
}

void append_utf8(std::string& out, char32_t character) {
  utf8::unchecked::append(character, std::back_inserter(out));
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  for (const char *at = bytes.data(), *end = at + bytes.size(); at != end;) {
    const char* invalid = utf8::find_invalid(at, end);
    text.append(at, invalid);
    at = invalid;
    if (at != end) append_utf8(text, static_cast<unsigned char>(*at++));
  }
  return text;
}

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

size_t length_of_utf8_marks(std::string_view bytes) {
  size_t length = 0;
  while (bytes.substr(length).starts_with("\xEF\xBB\xBF")) length += 3;
  return length;
}

std::string_view remark_if_not_utf8(std::string_view name) {
  return as_utf8(name) == name
             ? ""
             : "; its name is not in UTF-8, so save the file that names it as UTF-8";
}

std::optional<std::string> from_utf16(std::string_view bytes) {
  const size_t low = bytes[0] == '\xFF' ? 0 : 1;
  std::u16string units;
  for (size_t at = 2; at + 1 < bytes.size(); at += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + low]) |
                                   static_cast<unsigned char>(bytes[at + 1 - low]) << 8);
  }
  const auto starts_pair = [](char16_t unit) { return (unit & 0xFC00) == 0xD800; };
  if (bytes.size() % 2 != 0 || (!units.empty() && starts_pair(units.back()))) return std::nullopt;

  // Windows editors can save half of a surrogate pair. It is kept, as three bytes, and must not
  // swallow the character after it, which might be a closing quote.
  const auto is_half_pair = [&](char16_t unit, char16_t next) {
    return starts_pair(unit) && (next & 0xFC00) != 0xDC00;
  };
  std::string text;
  for (auto at = units.begin(); at != units.end();) {
    const auto half = std::adjacent_find(at, units.end(), is_half_pair);
    utf8::unchecked::utf16to8(at, half, std::back_inserter(text));
    at = half;
    if (at != units.end()) append_utf8(text, *at++);
  }
  return text;
}

}  // namespace mapgraft
