/* Loads mapgraft as a game server does: by name, at run time. */
#ifndef HOST_LIBRARY_H
#define HOST_LIBRARY_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mapgraft.h"

#define REQUIRE(holds) require(!!(holds), #holds, __LINE__)

static void require(int holds, const char* what, int line) {
  if (holds) return;
  fprintf(stderr, "line %d does not hold: %s\n", line, what);
  exit(3);
}

#if defined(LINKED_IN)
#define OPEN(path) ((void*)(path))
#define CLOSE(handle) ((void)(handle))
#define BIND(name) (library.name = mapgraft_##name)
#else
#ifdef _WIN32
#include <windows.h>
#define OPEN(path) ((void*)LoadLibraryA(path))
#define CLOSE(handle) FreeLibrary((HMODULE)(handle))
#define IS_LOADED(path) (GetModuleHandleA(path) != NULL)
#define FIND(name) GetProcAddress((HMODULE)library.handle, name)
typedef FARPROC Symbol;
#else
#include <dlfcn.h>
#define OPEN(path) dlopen(path, RTLD_NOW)
#define CLOSE(handle) dlclose(handle)
#define IS_LOADED(path) (dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL)
#define FIND(name) dlsym(library.handle, name)
typedef void* Symbol;
#endif
#define BIND(name) bind_symbol(&library.name, FIND("mapgraft_" #name))

static void bind_symbol(void* function, Symbol symbol) {
  REQUIRE(symbol);
  memcpy(function, &symbol, sizeof(Symbol));
}
#endif

typedef const char* ByondCall(int, const char**);

static struct {
  void* handle;
  mapgraft_result* (*run)(const char*, const char*);
  mapgraft_result* (*attempt)(const char*, const char*);
  mapgraft_result* (*check)(const mapgraft_files*, const char*, const char*);
  mapgraft_result* (*preview)(const mapgraft_files*, const char*, const char*);
  mapgraft_result* (*diff)(const mapgraft_files*, const char*, const mapgraft_files*, const char*,
                           const char*);
  const char* (*result_text)(const mapgraft_result*, size_t*);
  const char* (*result_report)(const mapgraft_result*);
  void (*result_free)(mapgraft_result*);
  const char* (*last_error)(void);
  const char* (*scanner)(void);
  ByondCall *byond_read, *byond_error, *byond_report, *byond_version;
} library;

static void load(const char* path) {
  library.handle = OPEN(path);
  REQUIRE(library.handle);
  BIND(run);
  BIND(attempt);
  BIND(check);
  BIND(preview);
  BIND(diff);
  BIND(result_text);
  BIND(result_report);
  BIND(result_free);
  BIND(last_error);
  BIND(scanner);
  BIND(byond_read);
  BIND(byond_error);
  BIND(byond_report);
  BIND(byond_version);
}

#endif
