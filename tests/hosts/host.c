/*
 * A host in plain C, for Linux and Windows: host MODE LIBRARY MAP [OPTIONS]
 *
 *   run, byond   print the map's text, or the error, through the C API or BYOND's calls
 *   misuse       wrong BYOND calls
 *   soak         10,000 calls; reload: 1,000 loads and unloads; threads: 8 at once
 *   repeat       200 runs with the options, which must succeed
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <pthread.h>

#include "library.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

static long bytes_in_use(void) {
  HANDLE heaps[64];
  long bytes = 0;
  for (DWORD i = GetProcessHeaps(64, heaps); i-- > 0;) {
    PROCESS_HEAP_ENTRY entry = {0};
    while (HeapWalk(heaps[i], &entry)) {
      bytes += entry.wFlags & PROCESS_HEAP_ENTRY_BUSY ? (long)entry.cbData : 0;
    }
  }
  return bytes;
}

/* A new handle takes the lowest free number, so that rises if any is left open. */
static long open_files(void) {
  HANDLE event = CreateEventA(NULL, FALSE, FALSE, NULL);
  CloseHandle(event);
  return (long)(INT_PTR)event;
}
#else
#include <fcntl.h>
#include <malloc.h>

static long bytes_in_use(void) {
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
#else
  const struct mallinfo heap = mallinfo();
#endif
  return (long)(heap.uordblks + heap.hblkhd);
}

static long open_files(void) {
  long count = 0;
  for (int file = 0; file < 1024; ++file) count += fcntl(file, F_GETFD) != -1;
  return count;
}
#endif

static const char *library_path, *map, *options;

static int print(const char* text, const char* error) {
  REQUIRE((text != NULL && *text != '\0') == (*error == '\0'));
  fputs(*error ? error : text, *error ? stderr : stdout);
  return *error ? 1 : 0;
}

static int run(void) {
  mapgraft_result* result = library.run(map, options);
  const int status = print(library.result_text(result, NULL), library.last_error());
  library.result_free(result);
  return status;
}

static int byond(void) {
  const char* arguments[] = {map, options};
  char* copy = strdup(library.byond_read(options ? 2 : 1, arguments));
  const int status = print(copy, library.byond_error(0, NULL));
  free(copy);
  return status;
}

static void require_refused(int argc, const char** argv) {
  const char* text = library.byond_read(argc, argv);
  REQUIRE(text != NULL && *text == '\0');
  REQUIRE(library.byond_report(argc, argv) != NULL);
  REQUIRE(*library.byond_error(argc, argv) != '\0');
  REQUIRE(*library.byond_version(argc, argv) != '\0');
}

static int misuse(void) {
  const char* good[] = {map, "", "extra"};
  const char* empty[] = {"", ""};
  const char* null[] = {NULL, NULL};
  const char* bad_options[] = {"{", "[1]", "{\"sed\": 1}", "{\"seed\": []}", "\xFF"};
  require_refused(1, NULL);
  require_refused(0, good);
  require_refused(-1, good);
  require_refused(3, good);
  require_refused(2, empty);
  require_refused(2, null);
  for (size_t i = 0; i < sizeof bad_options / sizeof *bad_options; ++i) {
    const char* arguments[] = {map, bad_options[i]};
    require_refused(2, arguments);
  }
  /* DM's null arrives as an empty text, which is no options. */
  REQUIRE(*library.byond_read(2, good) != '\0');
  puts(library.scanner());
  return 0;
}

/* A good call, or one of three kinds that fail. */
static void call(int round) {
  const char* arguments[] = {round % 6 == 1 ? "no such map.dmm" : map,
                             round % 6 == 3   ? "{"
                             : round % 6 == 5 ? "{\"pick\": {\"1\": 99}}"
                                              : ""};
  REQUIRE((*library.byond_read(2, arguments) == '\0') == round % 2);
  if (round % 4 < 2) library.byond_report(0, NULL);
}

static int require_flat(void (*round)(int), int rounds) {
  for (int i = 0; i < 60; ++i) round(i);
  const long bytes = bytes_in_use();
  const long files = open_files();
  for (int i = 0; i < rounds; ++i) round(i);
  printf("%ld bytes more after %d rounds\n", bytes_in_use() - bytes, rounds);
  /* The allocator's caches move a little. The least that a leak can be is 16 bytes a round. */
  REQUIRE(bytes_in_use() - bytes < (rounds > 1000 ? 64L * 1024 : 12L * 1024));
  REQUIRE(open_files() == files);
  return 0;
}

static void run_again(int round) {
  (void)round;
  mapgraft_result* result = library.run(map, options);
  REQUIRE(result != NULL);
  library.result_free(result);
}

static void reload(int round) {
  call(round);
  CLOSE(library.handle);
#ifdef IS_LOADED
  REQUIRE(!IS_LOADED(library_path));
#endif
  load(library_path);
}

static void* work_in_thread(void* name) {
  for (int i = 0; i < 200; ++i) {
    const char* arguments[] = {i % 2 ? (const char*)name : map};
    REQUIRE((*library.byond_read(1, arguments) == '\0') == i % 2);
    const char* error = library.byond_error(0, NULL);
    REQUIRE(i % 2 ? strstr(error, name) == error : *error == '\0');
  }
  return NULL;
}

static int threads(void) {
  pthread_t workers[8];
  char names[8][32];
  for (int i = 0; i < 8; ++i) {
    snprintf(names[i], sizeof names[i], "missing-%d.dmm", i);
    REQUIRE(pthread_create(&workers[i], NULL, work_in_thread, names[i]) == 0);
  }
  for (int i = 0; i < 8; ++i) pthread_join(workers[i], NULL);
  puts("8 threads, each with its own error");
  return 0;
}

static int start(int argc, char** argv) {
  REQUIRE(argc >= 4);
  library_path = argv[2];
  map = argv[3];
  options = argc > 4 ? argv[4] : NULL;
  load(library_path);
  if (strcmp(argv[1], "run") == 0) return run();
  if (strcmp(argv[1], "byond") == 0) return byond();
  if (strcmp(argv[1], "misuse") == 0) return misuse();
  if (strcmp(argv[1], "soak") == 0) return require_flat(call, 10000);
  if (strcmp(argv[1], "repeat") == 0) return require_flat(run_again, 200);
  if (strcmp(argv[1], "reload") == 0) return require_flat(reload, 1000);
  REQUIRE(strcmp(argv[1], "threads") == 0);
  return threads();
}

#ifdef _WIN32
int wmain(int argc, wchar_t** wide) {
  static char words[5][4096];
  char* argv[5];
  REQUIRE(argc <= 5);
  for (int i = 0; i < argc; ++i) {
    WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i] = words[i], sizeof words[i], NULL, NULL);
  }
  _setmode(_fileno(stdout), _O_BINARY);
  return start(argc, argv);
}
#else
int main(int argc, char** argv) { return start(argc, argv); }
#endif
