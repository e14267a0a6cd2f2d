# Makes the library carry its own C++ runtime, so that it needs only the system's C library.
# The command has a runtime of the usual kind, so only the shared library gets these sources.
target_sources(mapgraft_shared PRIVATE abi/self_contained/cxx_runtime.cpp)
target_compile_definitions(mapgraft_readers PRIVATE MAPGRAFT_SELF_CONTAINED)

target_include_directories(mapgraft_shared PRIVATE .)
target_link_libraries(mapgraft_shared PRIVATE mapgraft_options)

if(WIN32)
  # MinGW's guards for local statics leak at each unload. Only simdjson has any, and base/json.cpp
  # sets those up at load.
  target_compile_options(mapgraft_simdjson PRIVATE -fno-threadsafe-statics)
  target_sources(mapgraft_shared PRIVATE abi/self_contained/windows_locks.c)
  set(wrapped pthread_mutex_lock pthread_mutex_unlock pthread_mutex_init pthread_mutex_destroy pthread_once)
  list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
  target_link_options(mapgraft_shared PRIVATE -static LINKER:--gc-sections LINKER:--no-insert-timestamp ${wrapped})
else()
  target_sources(mapgraft_shared PRIVATE abi/self_contained/old_glibc.c)
  set(wrapped ceil stat64 lstat64 fstat64 fcntl64 __pthread_key_create pthread_key_create
      pthread_key_delete pthread_getspecific pthread_setspecific pthread_once pthread_create pthread_join)
  # libstdc++'s parser of long doubles names these two. It is never linked, but the names alone would
  # make the library depend on libm. Their wrappers do not exist, so a real use fails to link.
  list(APPEND wrapped fegetround fesetround)
  list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
  target_link_options(mapgraft_shared PRIVATE -static-libstdc++ -static-libgcc LINKER:-z,defs ${wrapped})
  # Before glibc 2.34 the thread functions are in this library, which is an empty shell since.
  target_link_libraries(mapgraft_shared PRIVATE -Wl,--push-state,--no-as-needed -l:libpthread.so.0 -Wl,--pop-state)
endif()
