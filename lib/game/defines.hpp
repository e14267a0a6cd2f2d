#pragma once

#include <map>
#include <string>

namespace mapgraft::dm {

// Macros to define before the .dme is read: each name with its value.
using Defines = std::map<std::string, std::string>;

}  // namespace mapgraft::dm
