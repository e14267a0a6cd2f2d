// Unicode, through utfcpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mapgraft {

// Takes the first character off `text`. Gives nothing, and takes nothing, if it is not valid UTF-8.
std::optional<char32_t> take_character(std::string_view& text);

void append_utf8(std::string& out, char32_t character);

// Makes any bytes valid UTF-8. A byte that is not part of a character is read as Latin-1.
std::string as_utf8(std::string_view bytes);

// What to add to a message about a name that was not found, in case it is not UTF-8; or else "".
std::string_view remark_if_not_utf8(std::string_view name);

// The UTF-8 of a UTF-16 file that starts with its byte-order mark, or nothing if it is cut short.
std::optional<std::string> from_utf16(std::string_view bytes);

// The byte-order marks that a file starts with. One in UTF-8 may have several.
bool has_utf16_mark(std::string_view bytes);
size_t length_of_utf8_marks(std::string_view bytes);

}  // namespace mapgraft
