// The page's own files, which the build embeds from the folder web/.
#pragma once

#include <string_view>

namespace mapgraft {

extern const std::string_view page_html;
extern const std::string_view page_css;
extern const std::string_view page_js;

}  // namespace mapgraft
