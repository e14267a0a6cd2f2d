/*
 * Lets a library that is built against a new glibc load on 2.17. Each symbol here would otherwise
 * bind to a later version. The linker's --wrap sends libstdc++'s and libgcc's calls here too.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define HIDDEN __attribute__((visibility("hidden")))

#ifdef __i386__
#define FIRST_VERSION "GLIBC_2.0"
#define STAT_CALL SYS_stat64
#define LSTAT_CALL SYS_lstat64
#define FSTAT_CALL SYS_fstat64
#define FCNTL_CALL SYS_fcntl64
#else
#define FIRST_VERSION "GLIBC_2.2.5"
#define STAT_CALL SYS_stat
#define LSTAT_CALL SYS_lstat
#define FSTAT_CALL SYS_fstat
#define FCNTL_CALL SYS_fcntl
#endif

#define USE_FIRST_VERSION(type, name, parameters, arguments)   \
  type first_##name parameters;                                \
  __asm__(".symver first_" #name "," #name "@" FIRST_VERSION); \
  HIDDEN type __wrap_##name parameters { return first_##name arguments; }

USE_FIRST_VERSION(int, pthread_key_create, (pthread_key_t * key, void (*release)(void*)),
                  (key, release))
USE_FIRST_VERSION(int, pthread_key_delete, (pthread_key_t key), (key))
USE_FIRST_VERSION(void*, pthread_getspecific, (pthread_key_t key), (key))
USE_FIRST_VERSION(int, pthread_setspecific, (pthread_key_t key, const void* value), (key, value))
USE_FIRST_VERSION(int, pthread_create,
                  (pthread_t * thread, const pthread_attr_t* attributes, void* (*run)(void*),
                   void* argument),
                  (thread, attributes, run, argument))
USE_FIRST_VERSION(int, pthread_join, (pthread_t thread, void** result), (thread, result))
USE_FIRST_VERSION(int, pthread_once, (pthread_once_t * once, void (*run)(void)), (once, run))

/* libstdc++ only takes this one's address, to learn that there may be threads. */
HIDDEN int __wrap___pthread_key_create(pthread_key_t* key, void (*release)(void*)) {
  return first_pthread_key_create(key, release);
}

/* On both processors the kernel's structure is glibc's struct stat64. */
HIDDEN int __wrap_stat64(const char* path, struct stat64* status) {
  return (int)syscall(STAT_CALL, path, status);
}
HIDDEN int __wrap_lstat64(const char* path, struct stat64* status) {
  return (int)syscall(LSTAT_CALL, path, status);
}
HIDDEN int __wrap_fstat64(int file, struct stat64* status) {
  return (int)syscall(FSTAT_CALL, file, status);
}

HIDDEN int __wrap_fcntl64(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  const int flags = va_arg(rest, int);
  va_end(rest);
  return (int)syscall(FCNTL_CALL, file, command, flags);
}

/* libstdc++ sizes its hash tables with this on i386, and it would be our only need of libm. */
HIDDEN double __wrap_ceil(double number) {
  const double whole = (double)(long long)number;
  return whole < number ? whole + 1 : whole;
}

/* 0 only makes libstdc++ use its thread-safe paths. */
HIDDEN char __libc_single_threaded = 0;

#ifdef DLFO_EH_SEGMENT_TYPE
/*
 * The unwinder asks which object holds an address. Our exceptions never leave this library, so the
 * answer is always this one.
 */
extern const ElfW(Ehdr) __ehdr_start HIDDEN;

HIDDEN int _dl_find_object(void* address, struct dl_find_object* found) {
  char* const base = (char*)&__ehdr_start;
  const ElfW(Phdr)* segments = (const ElfW(Phdr)*)(const void*)(base + __ehdr_start.e_phoff);
  int holds = 0;
  *found = (struct dl_find_object){0};
  for (int i = 0; i < __ehdr_start.e_phnum; ++i) {
    char* const start = base + segments[i].p_vaddr;
    if (segments[i].p_type == PT_LOAD) {
      holds |= (char*)address >= start && (char*)address < start + segments[i].p_memsz;
    }
    if (segments[i].p_type == PT_GNU_EH_FRAME) found->dlfo_eh_frame = start;
  }
#if DLFO_STRUCT_HAS_EH_DBASE
  extern char _GLOBAL_OFFSET_TABLE_[] HIDDEN;
  found->dlfo_eh_dbase = _GLOBAL_OFFSET_TABLE_;
#endif
  return holds ? 0 : -1;
}
#endif
