// What BYOND itself declares, written as DM. It is read before the .dme.
#pragma once

#include <string_view>

namespace mapgraft::dm {

std::string_view built_in_declarations();

}  // namespace mapgraft::dm
