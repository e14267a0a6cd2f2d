# The compiler flags of all our own targets.
add_library(mapgraft_options INTERFACE)
target_compile_options(mapgraft_options INTERFACE
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow
  $<$<BOOL:${MAPGRAFT_WERROR}>:-Werror>
  -ffunction-sections -fdata-sections -fno-math-errno
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
  # A unique symbol would keep the library loaded after dlclose.
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>
  # A unity build includes source files, which GCC then takes for headers.
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
  $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-sign-conversion>)

# GCC spends much of a large file's time collecting its own garbage. This lets it use a gigabyte
# first, and does not change the code that it makes.
if(PROJECT_IS_TOP_LEVEL)
  target_compile_options(mapgraft_options INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1048576>)
endif()

# Exceptions need unwind tables only at calls. Those for every instruction are large in 32-bit code.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  target_compile_options(mapgraft_options INTERFACE -fno-asynchronous-unwind-tables)
endif()

# For Windows, GCC keeps values in the registers that its own copy of an inline function leaves alone.
# The linker may take another file's copy, which overwrites them. This is for the dependencies too.
if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-fno-ipa-ra)
endif()

if(WIN32)
  target_compile_definitions(mapgraft_options INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0601)
else()
  target_compile_definitions(mapgraft_options INTERFACE _FILE_OFFSET_BITS=64)
endif()
