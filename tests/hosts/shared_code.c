/* Threads that share one cache of codebases, and a call's second thread, for the thread sanitizer.
 * It is run from the top of the project. Each must give the answers of a call that is alone. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mapgraft.h"

enum { MAP_COUNT = 3, THREAD_COUNT = 6 };

/* Between them they ask the codebase for its icons, its types file and the types of modules. */
static const char* const maps[MAP_COUNT] = {"examples/station.dmm", "examples/outpost/outpost.dmm",
                                            "examples/dungeon/dungeon.dmm"};
static mapgraft_result* alone[MAP_COUNT];
static mapgraft_cache* cache;
static pthread_barrier_t start;

static void require(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", what, mapgraft_last_error());
  exit(1);
}

static void* check_all(void* first) {
  pthread_barrier_wait(&start);
  for (int i = 0; i < MAP_COUNT; ++i) {
    const int map = (*(const int*)first + i) % MAP_COUNT;
    mapgraft_result* result = mapgraft_check_with(cache, NULL, maps[map], NULL);
    require(result != NULL, maps[map]);
    require(strcmp(mapgraft_result_report(result), mapgraft_result_report(alone[map])) == 0,
            "a shared cache gives another report");
    mapgraft_result_free(result);
  }
  return NULL;
}

static void compare_with_a_second_thread(void) {
  mapgraft_result* one = mapgraft_diff(NULL, maps[0], NULL, maps[1], NULL);
  mapgraft_result* two = mapgraft_diff(NULL, maps[0], NULL, maps[1], "{\"second_thread\": true}");
  require(one != NULL && two != NULL && strstr(mapgraft_result_report(one), "\"finding\"") != NULL,
          "a diff with findings");
  require(strcmp(mapgraft_result_report(one), mapgraft_result_report(two)) == 0,
          "a second thread gives another diff");
  mapgraft_result_free(one);
  mapgraft_result_free(two);
}

int main(void) {
  compare_with_a_second_thread();
  for (int i = 0; i < MAP_COUNT; ++i) {
    alone[i] = mapgraft_check(NULL, maps[i], NULL);
    require(alone[i] != NULL &&
                strstr(mapgraft_result_report(alone[i]), "there is no codebase") == NULL,
            maps[i]);
  }
  cache = mapgraft_cache_new();
  pthread_barrier_init(&start, NULL, THREAD_COUNT);
  pthread_t threads[THREAD_COUNT];
  int firsts[THREAD_COUNT];
  for (int i = 0; i < THREAD_COUNT; ++i) {
    firsts[i] = i;
    require(pthread_create(&threads[i], NULL, check_all, &firsts[i]) == 0, "a thread");
  }
  for (int i = 0; i < THREAD_COUNT; ++i) pthread_join(threads[i], NULL);
  mapgraft_cache_free(cache);
  for (int i = 0; i < MAP_COUNT; ++i) mapgraft_result_free(alone[i]);
  puts("6 threads, with one cache");
  return 0;
}
