#include "tools/draw/render/painters.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {

std::string markup_escaped(std::string_view text) {
  const std::string valid = as_utf8(text);
  std::string escaped;
  for (size_t at = 0; at < valid.size(); ++at) {
    const char c = valid[at];
    // XML has no way to write most control characters, nor U+FFFE and U+FFFF.
    if (valid.compare(at, 3, "\xEF\xBF\xBE") == 0 || valid.compare(at, 3, "\xEF\xBF\xBF") == 0) {
      at += 2;
    } else if (std::string_view("<>&\"'").find(c) != nowhere) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
    }
  }
  return escaped;
}

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(bytes.size() - at, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < count ? static_cast<uint8_t>(bytes[at + i]) : 0U);
    for (size_t i = 0; i < 4; ++i) text += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string filled_in(std::string_view form, std::initializer_list<Slot> slots) {
  std::string page;
  for (const auto& [name, content] : slots) {
    const size_t at = form.find(name);
    page.append(form.substr(0, at)).append(content);
    form.remove_prefix(at + name.size());
  }
  return page.append(form);
}

}  // namespace mapgraft
