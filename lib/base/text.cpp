#include "base/text.hpp"

#include <charconv>
#include <numeric>

namespace mapgraft {
namespace {

// Gives up with `enough` as soon as the distance is known to be that or more.
size_t edit_distance(std::string_view a, std::string_view b, size_t enough) {
  const auto shared =
      static_cast<size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  a.remove_prefix(shared);
  b.remove_prefix(shared);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t swap = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({swap, row[j] + 1, row[j - 1] + 1});
    }
    if (*std::ranges::min_element(row) >= enough) return enough;
  }
  return row.back();
}

template <class Number>
std::optional<Number> parse(std::string_view text, int base) {
  Number value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, value, base);
  return problem == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return trim_end(text);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = is_letter(c) ? static_cast<char>(c | 0x20) : c;
  return lower;
}

std::string without_digits(std::string_view text) {
  std::string letters(text);
  std::erase_if(letters, is_digit);
  return letters;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != nowhere; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::optional<int64_t> parse_integer(std::string_view text) { return parse<int64_t>(text, 10); }
std::optional<uint64_t> parse_hex(std::string_view text) { return parse<uint64_t>(text, 16); }

std::string in_quotes(std::string_view text) {
  constexpr size_t longest = 200;
  std::string shown = "\"";
  for (const char c : text.substr(0, longest)) {
    shown += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return shown + (text.size() > longest ? "...\"" : "\"");
}

std::string printable(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  std::string shown;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const std::string_view rest = text.substr(at);
    // The controls from U+0080 to U+009F have two bytes.
    const bool is_wide = byte == 0xC2 && rest.size() > 1 && (rest[1] & 0xE0) == 0x80;
    const bool is_command = (at == first && rest.starts_with("::")) || rest.starts_with("##[");
    if (is_wide || is_command || byte == 0x7F || (byte < ' ' && byte != '\t')) {
      shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(text[is_wide ? ++at : at]));
    } else {
      shown += text[at];
    }
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (size_t end = 0; (end = text.find("\n  ")) != nowhere; text.remove_prefix(end + 1))
    shown.append(printable(text.substr(0, end))).append("\n");
  return shown + printable(text);
}

std::string count_of(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool matches(std::string_view pattern, std::string_view text) {
  const std::vector<std::string_view> parts = split(pattern, '*');
  if (parts.size() == 1) return pattern == text;
  if (!text.starts_with(parts.front())) return false;
  text.remove_prefix(parts.front().size());
  for (size_t i = 1; i + 1 < parts.size(); ++i) {
    const size_t at = text.find(parts[i]);
    if (at == nowhere) return false;
    text.remove_prefix(at + parts[i].size());
  }
  return text.ends_with(parts.back());
}

std::string_view nearest(std::string_view typed, const std::vector<std::string_view>& names,
                         size_t most_edits) {
  constexpr size_t longest = 256;
  if (typed.size() > longest) return {};
  std::string_view best;
  size_t least = std::min<size_t>(typed.size() / 4 + 1, most_edits) + 1;
  const std::string lower = lower_case(typed);
  for (const std::string_view name : names) {
    if (name == typed || name.size() >= typed.size() + least ||
        typed.size() >= name.size() + least) {
      continue;
    }
    const size_t distance = edit_distance(lower, lower_case(name), least);
    if (distance < least && distance < typed.size()) {
      least = distance;
      best = name;
    }
  }
  return best;
}

std::string suggest(std::string_view typed, const std::vector<std::string_view>& names) {
  if (const std::string_view close = nearest(typed, names); !close.empty()) {
    return fmt::format("did you mean {}?", in_quotes(close));
  }
  constexpr size_t most = 32;
  std::string list;
  for (size_t i = 0; i < std::min(names.size(), most); ++i) {
    list += (i == 0 ? "expected one of " : ", ") + in_quotes(names[i]);
  }
  return names.size() > most ? list + ", ..." : list;
}

}  // namespace mapgraft
