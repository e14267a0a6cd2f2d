// The one kind of thread that the library starts, and only for a host that has asked for it.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>

namespace mapgraft {

// How many a call may work on. Only the option `second_thread` allows two.
enum class Threads { one, two };

// It is not std::thread, whose Windows runtime cannot work with the locks of abi/self_contained.
class SecondThread {
 public:
  // Starts `work`, unless the system has no thread or no memory to give.
  explicit SecondThread(std::function<void()> work);
  SecondThread(const SecondThread&) = delete;
  SecondThread& operator=(const SecondThread&) = delete;
  ~SecondThread() { wait(); }

  // Waits for the work, and throws what it has thrown. If it never started, it is done now.
  void finish();

  // For work that has to wait for the other thread.
  static void sleep_briefly();

 private:
  void run() noexcept;
  void wait() noexcept;

  std::function<void()> work_;
  uintptr_t handle_ = 0;
  bool is_running_ = false;
  bool has_worked_ = false;
  std::exception_ptr failure_;
};

}  // namespace mapgraft
