// The library's only mutable global state: each thread's last error, return buffer and listener.
//
// It is not `thread_local`, which would keep the library loaded after `dlclose` and could abort
// when memory is short. Slots are freed when their thread ends, or when the library is unloaded.
#pragma once

#include <array>
#include <atomic>
#include <string>

#include "base/buffer.hpp"
#include "base/progress.hpp"

namespace mapgraft {

struct ThreadSlot {
  std::string error;
  std::string error_json;
  bool is_out_of_memory = false;  // there was no room for the error's text

  Buffer byond_text;
  std::string byond_report;

  Progress progress;

  std::array<void*, 4> exceptions{};  // see abi/self_contained/cxx_runtime.cpp
  std::atomic<bool> is_busy = false;
  ThreadSlot* next = nullptr;
};

// Null if there is no memory to make one.
ThreadSlot* make_thread_slot() noexcept;

// Null if this thread has none.
ThreadSlot* find_thread_slot() noexcept;

// Whether this thread's last `make_thread_slot` failed.
bool lacks_thread_slot() noexcept;

bool is_any_call_running() noexcept;

}  // namespace mapgraft
