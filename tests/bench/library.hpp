// The library under test, which is loaded as a host loads it.
#pragma once

#include <dlfcn.h>
#include <fmt/format.h>

#include <stdexcept>

#include "limit.hpp"
#include "mapgraft.h"
#include "measure.hpp"

namespace bench {

inline void* library = nullptr;

template <class Function>
Function* find(const char* name) {
  void* symbol = dlsym(library, name);
  if (symbol == nullptr) throw std::runtime_error(fmt::format("the library has no {}", name));
  return reinterpret_cast<Function*>(symbol);
}

// Each use looks its symbol up once.
#define CALL(name)                                                                   \
  ([] {                                                                              \
    static const auto function = find<decltype(mapgraft_##name)>("mapgraft_" #name); \
    return function;                                                                 \
  }())

template <class Handle>
Handle* sound(Handle* handle) {
  if (handle == nullptr) throw std::runtime_error(CALL(last_error)());
  return handle;
}

inline size_t finish(mapgraft_result* result) {
  size_t length = 0;
  CALL(result_text)(sound(result), &length);
  CALL(result_free)(result);
  return length;
}

inline Work run(const std::string& map, const std::string& options = R"({"seed": 1})") {
  return [=] { finish(CALL(run)(map.c_str(), options.c_str())); };
}

inline Work limit_work(const std::string& map) {
  return [=] { limit_of(map); };
}

inline void feature_row(std::string_view name, const Work& work, std::string_view against,
                        const Work& base) {
  const std::vector<double> times = time_together({base, work});
  fmt::print("{:<38}{:>10.3f}{:>9.2f} x {}\n", name, times[1], times[1] / times[0], against);
}

constexpr double mebibyte = 1 << 20;

inline Work diff(const std::string& before, const std::string& after, const std::string& options) {
  return
      [=] { finish(CALL(diff)(nullptr, before.c_str(), nullptr, after.c_str(), options.c_str())); };
}

}  // namespace bench
