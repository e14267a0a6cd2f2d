/*
 * A host that is short of memory, for glibc: starve MODE LIBRARY MAP [OPTIONS]
 *
 *   each    fails each allocation of a run in turn
 *   check, preview, diff   the same for that function. diff takes its old map after the options
 *   first   the same, but each time in a library that has just been loaded
 *   cap     runs under an address-space cap that rises from nothing
 *   second  as diff, but only the allocations of the library's second thread fail
 *   alone   a diff in which no thread can be started
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include "library.h"

static long live, calls, first_failure = -1, last_failure = -1;

/* One thread is starved: the host's own, or else the library's. */
static __thread int is_host_thread;
static int starves_second_thread;

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_OWN_ALLOCATOR
#endif
#endif

#ifndef HAS_OWN_ALLOCATOR
extern void *__libc_malloc(size_t), *__libc_realloc(void*, size_t), __libc_free(void*);

static void add_live(long count) { __atomic_add_fetch(&live, count, __ATOMIC_RELAXED); }

static int must_fail(void) {
  if (is_host_thread == starves_second_thread) return 0;
  const long call = calls++;
  if (call < first_failure || call > last_failure) return 0;
  errno = ENOMEM;
  return 1;
}

void* malloc(size_t size) {
  void* block = must_fail() ? NULL : __libc_malloc(size);
  add_live(block != NULL);
  return block;
}

extern void* __libc_calloc(size_t, size_t);
void* calloc(size_t count, size_t size) {
  void* block = must_fail() ? NULL : __libc_calloc(count, size);
  add_live(block != NULL);
  return block;
}

void* realloc(void* block, size_t size) {
  return block == NULL ? malloc(size) : must_fail() ? NULL : __libc_realloc(block, size);
}

void free(void* block) {
  add_live(-(block != NULL));
  __libc_free(block);
}
#endif

static const char *mode, *library_path, *map, *options, *old_map;
static char* wanted;

static mapgraft_result* call(void) {
  if (strcmp(mode, "check") == 0) return library.check(NULL, map, NULL);
  if (strcmp(mode, "preview") == 0) return library.preview(NULL, map, options);
  if (old_map != NULL) return library.diff(NULL, old_map, NULL, map, options);
  return library.run(map, options);
}

/* Returns whether the call failed. It may do without an allocation, but its result must then be
 * right. */
static int require_sound(mapgraft_result* result) {
  if (result != NULL) REQUIRE(strcmp(library.result_text(result, NULL), wanted) == 0);
  if (result == NULL) REQUIRE(strstr(library.last_error(), "out of memory"));
  library.result_free(result);
  return result == NULL;
}

static int fail_each(int reloads) {
  long failures = 0;
  long turn = 0;
  for (int reached = 1; reached; ++turn) {
    /* The one allocation alone, and then it and all after it. */
    for (int onwards = 0; onwards < 2; ++onwards) {
      const long before = live;
      calls = 0;
      first_failure = turn;
      last_failure = onwards ? 1L << 30 : turn;
      mapgraft_result* result = call();
      reached = calls > turn;
      first_failure = last_failure = -1;
      failures += require_sound(result);
      if (reloads) {
        CLOSE(library.handle);
        load(library_path);
      }
      REQUIRE(live <= before);
    }
  }
  printf("%ld allocations, %ld failed calls\n", turn - 1, failures);
  REQUIRE(failures > turn);
  return 0;
}

static int under_caps(void) {
  struct rlimit original;
  getrlimit(RLIMIT_AS, &original);
  long failures = 0;
  for (struct rlimit cap = {0, original.rlim_max};; cap.rlim_cur += 64UL * 1024) {
    const long before = live;
    setrlimit(RLIMIT_AS, &cap);
    mapgraft_result* result = call();
    mapgraft_result* attempt = library.attempt(map, options);
    setrlimit(RLIMIT_AS, &original);
    REQUIRE(library.result_text(attempt, NULL) ||
            strstr(library.result_report(attempt), "\"code\":\"memory\""));
    library.result_free(attempt);
    if (result != NULL) {
      return require_sound(result) || printf("%ld caps were too tight\n", failures) < 0 ||
             failures == 0;
    }
    ++failures;
    REQUIRE(live == before);
  }
}

/* No address space holds a stack of this size. */
static int without_threads(void) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, (size_t)-1 - (1 << 20));
  REQUIRE(pthread_setattr_default_np(&attributes) == 0);
  REQUIRE(calls > 0);
  calls = 0;
  REQUIRE(!require_sound(call()));
  REQUIRE(calls == 0);
  puts("the same result on one thread");
  return 0;
}

int main(int argc, char** argv) {
  REQUIRE(argc >= 4);
  library_path = argv[2];
  map = argv[3];
  options = argc > 4 ? argv[4] : "{\"seed\": 1}";
  old_map = argc > 5 ? argv[5] : NULL;
  mode = argv[1];
  is_host_thread = 1;
  starves_second_thread = strcmp(mode, "second") == 0 || strcmp(mode, "alone") == 0;
  mallopt(M_MMAP_THRESHOLD,
          128 * 1024); /* or a freed buffer would stay in the heap, under any cap */
  load(library_path);
  mapgraft_result* result = call();
  REQUIRE(result);
  wanted = strdup(library.result_text(result, NULL));
  library.result_free(result);
  if (strcmp(argv[1], "cap") == 0) return under_caps();
  if (strcmp(mode, "alone") == 0) return without_threads();
  const int reloads = strcmp(argv[1], "first") == 0;
  for (int i = 0; reloads && i < 10; ++i) {
    CLOSE(library.handle);
    load(library_path);
  }
  return fail_each(reloads);
}
