// Small text helpers. None of them looks at the host's locale.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.hpp"

namespace mapgraft {

constexpr size_t nowhere = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
inline constexpr std::array<bool, 256> word_characters = [] {
  std::array<bool, 256> table{};
  for (char c = '0'; c <= 'z'; ++c)
    table.at(static_cast<unsigned char>(c)) = is_letter(c) || is_digit(c) || c == '_';
  return table;
}();
constexpr bool is_word(char c) { return word_characters[static_cast<unsigned char>(c)]; }

// Letters, digits and _, with no digit first, as in the name of a macro or a type.
constexpr bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_word);
}
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != nowhere;
}

// Whether `part` is a view into `whole`.
inline bool points_into(std::string_view part, std::string_view whole) {
  return reinterpret_cast<uintptr_t>(part.data()) - reinterpret_cast<uintptr_t>(whole.data()) <
         whole.size();
}

// Whether `text` stands at `at`. That many bytes must be readable, as a Buffer's padding ensures.
template <size_t size>
bool has_text_at(const char* at, const char (&text)[size]) {
  return std::memcmp(at, text, size - 1) == 0;
}

std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);
std::string lower_case(std::string_view text);
std::string without_digits(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// The whole of `text` as a number, or nothing.
std::optional<int64_t> parse_integer(std::string_view text);
std::optional<uint64_t> parse_hex(std::string_view text);

// A user's text for a message: in quotes, on one line, and cut if it is long.
std::string in_quotes(std::string_view text);

// Any text, made safe to print on one line. A control character is written as \xNN, and so is the
// start of what a CI log would obey as a command.
std::string printable(std::string_view text);

// The same for a message. Its further lines are indented, so any other line end is a user's.
std::string printable_lines(std::string_view text);

// "1 site", "2 sites".
std::string count_of(uint64_t count, std::string_view noun);

// Whether `text` fits a pattern in which `*` stands for any run of characters.
bool matches(std::string_view pattern, std::string_view text);

// The name of which `typed` is most likely a misspelling, or "" when none is close.
std::string_view nearest(std::string_view typed, const std::vector<std::string_view>& names,
                         size_t most_edits = 3);

// Advice for a name that is not among `names`: the nearest of them, or else the list.
std::string suggest(std::string_view typed, const std::vector<std::string_view>& names);

template <class Items>
std::string joined(const Items& items, std::string_view separator) {
  std::string text;
  bool first = true;
  for (const auto& item : items) {
    text += fmt::format("{}{}", first ? "" : separator, item);
    first = false;
  }
  return text;
}

}  // namespace mapgraft
