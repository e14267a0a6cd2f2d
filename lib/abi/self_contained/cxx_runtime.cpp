// What the shipped libraries must do because they carry their own copy of libstdc++.
#include <cxxabi.h>
#include <cstdlib>

#include "base/thread_slot.hpp"

namespace __gnu_cxx {
void __freeres() noexcept;
}

namespace {

// The runtime's emergency pool for exceptions would otherwise leak at each unload.
__attribute__((destructor)) void release_runtime() {
  if (!mapgraft::is_any_call_running()) __gnu_cxx::__freeres();
}

}  // namespace

// libstdc++ keeps its record of exceptions in flight in thread-local storage, which in a loaded
// library is allocated at a thread's first throw. If that fails, the C library aborts, and it is
// most likely to fail when the throw is std::bad_alloc. These take the place of libstdc++'s own,
// and use the thread's slot, which every call has before it can throw.
namespace __cxxabiv1 {

extern "C" __cxa_eh_globals* __cxa_get_globals() noexcept {
  return reinterpret_cast<__cxa_eh_globals*>(mapgraft::find_thread_slot()->exceptions.data());
}

extern "C" __cxa_eh_globals* __cxa_get_globals_fast() noexcept { return __cxa_get_globals(); }

}  // namespace __cxxabiv1

// The runtime's own handler prints an exception's type, and brings 50 KB of code to spell its name.
// No exception leaves the library, so this is never called.
namespace __gnu_cxx {                                 // NOLINT(bugprone-reserved-identifier)
void __verbose_terminate_handler() { std::abort(); }  // NOLINT(bugprone-reserved-identifier)
}  // namespace __gnu_cxx
