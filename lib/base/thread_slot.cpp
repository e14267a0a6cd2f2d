#include "base/thread_slot.hpp"

#include <cstdlib>
#include <exception>
#include <new>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace mapgraft {
namespace {

void release_slot(void* slot);

#ifdef _WIN32
using SlotKey = DWORD;
void WINAPI release_fiber_slot(void* slot) { release_slot(slot); }
bool create_key(SlotKey& key) { return (key = FlsAlloc(release_fiber_slot)) != FLS_OUT_OF_INDEXES; }
void delete_key(SlotKey key) { FlsFree(key); }
void* get_slot(SlotKey key) { return FlsGetValue(key); }
bool set_slot(SlotKey key, void* slot) { return FlsSetValue(key, slot) != 0; }
#else
using SlotKey = pthread_key_t;
bool create_key(SlotKey& key) { return pthread_key_create(&key, release_slot) == 0; }
void delete_key(SlotKey key) { pthread_key_delete(key); }
void* get_slot(SlotKey key) { return pthread_getspecific(key); }
bool set_slot(SlotKey key, void* slot) { return pthread_setspecific(key, slot) == 0; }
#endif

struct SlotRegistry {
  std::atomic_flag lock;  // held for a few instructions, when a thread first calls and when it ends
  std::atomic<bool> has_key = false;
  SlotKey key{};
  ThreadSlot* first = nullptr;
  char no_memory = 0;  // its address stands in for a slot that could not be made
};
constinit SlotRegistry registry;

class RegistryLock {
 public:
  RegistryLock() {
    while (registry.lock.test_and_set(std::memory_order_acquire)) {
    }
  }
  RegistryLock(const RegistryLock&) = delete;
  RegistryLock& operator=(const RegistryLock&) = delete;
  ~RegistryLock() { registry.lock.clear(std::memory_order_release); }
};

void release_slot(void* slot) {
  ThreadSlot* found = nullptr;
  {
    const RegistryLock lock;
    ThreadSlot** link = &registry.first;
    while (*link != nullptr && *link != slot) link = &(*link)->next;
    if (*link != nullptr) found = std::exchange(*link, (*link)->next);
  }
  if (found == nullptr) return;
  found->~ThreadSlot();
  std::free(found);
}

void* slot_or_marker() { return registry.has_key ? get_slot(registry.key) : nullptr; }

// A shared libstdc++ allocates a thread's record of exceptions on first use, and aborts if it
// cannot. That should be now, and not when the first throw is std::bad_alloc.
#ifdef MAPGRAFT_SELF_CONTAINED
void prepare_to_throw() {}
#else
__attribute__((constructor)) void prepare_to_throw() {
  [[maybe_unused]] const volatile int in_flight = std::uncaught_exceptions();
}
#endif

// Runs at `dlclose`, and at exit, when another thread may still be inside a call.
__attribute__((destructor)) void release_all_slots() {
  if (is_any_call_running()) return;
  if (registry.has_key.exchange(false)) delete_key(registry.key);
  for (;;) {
    ThreadSlot* slot = nullptr;
    {
      const RegistryLock lock;
      slot = registry.first;
    }
    if (slot == nullptr) break;
    release_slot(slot);
  }
}

}  // namespace

bool is_any_call_running() noexcept {
  const RegistryLock lock;
  for (const ThreadSlot* slot = registry.first; slot != nullptr; slot = slot->next) {
    if (slot->is_busy) return true;
  }
  return false;
}

ThreadSlot* find_thread_slot() noexcept {
  void* slot = slot_or_marker();
  return slot == &registry.no_memory ? nullptr : static_cast<ThreadSlot*>(slot);
}

bool lacks_thread_slot() noexcept { return slot_or_marker() == &registry.no_memory; }

ThreadSlot* make_thread_slot() noexcept {
  if (ThreadSlot* slot = find_thread_slot()) return slot;
  // malloc, since even the nothrow `new` throws inside, and a throw needs the slot.
  void* memory = std::malloc(sizeof(ThreadSlot));
  const RegistryLock lock;
  if (!registry.has_key) registry.has_key = create_key(registry.key);
  if (!registry.has_key || memory == nullptr || !set_slot(registry.key, memory)) {
    std::free(memory);
    if (registry.has_key) set_slot(registry.key, &registry.no_memory);
    return nullptr;
  }
  prepare_to_throw();
  auto* slot = new (memory) ThreadSlot;
  slot->next = std::exchange(registry.first, slot);
  return slot;
}

}  // namespace mapgraft
