#pragma once

#include <string>
#include <string_view>

namespace mapgraft {

// Text for HTML or XML, whatever bytes it holds.
std::string markup_escaped(std::string_view text);

}  // namespace mapgraft
