#include "base/second_thread.hpp"

#include <bit>
#include <utility>

#include "base/thread_slot.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>

#include <ctime>
#endif

namespace mapgraft {

#ifdef _WIN32

SecondThread::SecondThread(std::function<void()> work) : work_(std::move(work)) {
  const auto start = [](void* self) WINAPI -> DWORD {
    static_cast<SecondThread*>(self)->run();
    return 0;
  };
  handle_ = std::bit_cast<uintptr_t>(CreateThread(nullptr, 0, start, this, 0, nullptr));
  is_running_ = handle_ != 0;
}

void SecondThread::wait() noexcept {
  if (!std::exchange(is_running_, false)) return;
  WaitForSingleObject(std::bit_cast<HANDLE>(handle_), INFINITE);
  CloseHandle(std::bit_cast<HANDLE>(handle_));
}

void SecondThread::sleep_briefly() { Sleep(1); }

#else

SecondThread::SecondThread(std::function<void()> work) : work_(std::move(work)) {
  const auto start = [](void* self) -> void* {
    static_cast<SecondThread*>(self)->run();
    return nullptr;
  };
  pthread_t thread{};
  is_running_ = pthread_create(&thread, nullptr, start, this) == 0;
  handle_ = std::bit_cast<uintptr_t>(thread);
}

void SecondThread::wait() noexcept {
  if (std::exchange(is_running_, false)) pthread_join(std::bit_cast<pthread_t>(handle_), nullptr);
}

void SecondThread::sleep_briefly() {
  constexpr timespec millisecond{0, 1'000'000};
  nanosleep(&millisecond, nullptr);
}

#endif

void SecondThread::run() noexcept {
  // No thread may throw before it has a slot.
  if (make_thread_slot() == nullptr) return;
  has_worked_ = true;
  try {
    work_();
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void SecondThread::finish() {
  wait();
  if (failure_) std::rethrow_exception(failure_);
  if (!std::exchange(has_worked_, true)) work_();
}

}  // namespace mapgraft
