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

}  // namespace mapgraft
