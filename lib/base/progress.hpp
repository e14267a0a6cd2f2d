// Tells a host what a long call is doing. By default it tells nobody.
#pragma once

#include <cstdint>

namespace mapgraft {

struct Progress {
  void (*listener)(void* user, const char* step, uint64_t done, uint64_t total) = nullptr;
  void* user = nullptr;

  // A total of 0 means that it is not known.
  void tell(const char* step, uint64_t done = 0, uint64_t total = 0) const {
    if (listener != nullptr) listener(user, step, done, total);
  }
};

}  // namespace mapgraft
