// The benchmark's yardstick: what no tool that reads and hashes a map can beat.
#pragma once

#include <string>

namespace bench {

// One read into one fresh buffer, on huge pages where the kernel gives them, and one XXH3.
void limit_of(const std::string& path);

}  // namespace bench
