# Each dependency comes from the system if it is there, and else from a pinned release.
include(FetchContent)

function(mapgraft_fetch name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                       GIT_SHALLOW TRUE SOURCE_SUBDIR no-cmake)
  FetchContent_MakeAvailable(${name})
  set(fetched ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# A header-only dependency as the target mapgraft_NAME. A cross build must not see all of the
# system's headers, so there the dependency's own are copied aside.
function(mapgraft_headers name header repository tag subfolder)
  find_path(MAPGRAFT_${name}_INCLUDE ${header} PATHS /usr/include PATH_SUFFIXES utf8cpp NO_CMAKE_FIND_ROOT_PATH)
  set(folder ${MAPGRAFT_${name}_INCLUDE})
  if(NOT folder)
    mapgraft_fetch(${name} ${repository} ${tag})
    set(folder ${fetched}/${subfolder})
  elseif(CMAKE_CROSSCOMPILING)
    string(REGEX REPLACE "/.*" "" top ${header})
    file(COPY ${folder}/${top} DESTINATION ${PROJECT_BINARY_DIR}/headers)
    set(folder ${PROJECT_BINARY_DIR}/headers)
  endif()
  add_library(mapgraft_${name} INTERFACE)
  target_include_directories(mapgraft_${name} SYSTEM INTERFACE ${folder})
endfunction()

# A compiled dependency as the target mapgraft_NAME: the system's package, or else its source.
# `source` and `include` are paths from the top of that source, which MAPGRAFT_NAME_SOURCE may give.
function(mapgraft_library name repository tag source include)
  string(TOUPPER MAPGRAFT_${name}_SOURCE option)
  set(${option} "" CACHE PATH "The source of ${name}, to link in")
  set(folder ${${option}})
  if(NOT folder AND NOT MAPGRAFT_SELF_CONTAINED)
    find_package(${name} QUIET)
    if(${name}_FOUND)
      add_library(mapgraft_${name} INTERFACE)
      target_link_libraries(mapgraft_${name} INTERFACE ${name}::${name})
      return()
    endif()
  endif()
  if(NOT folder)
    mapgraft_fetch(${name} ${repository} ${tag})
    set(folder ${fetched})
  endif()
  add_library(mapgraft_${name} STATIC ${folder}/${source})
  target_include_directories(mapgraft_${name} SYSTEM PUBLIC ${folder}/${include})
  target_compile_definitions(mapgraft_${name} PUBLIC ${ARGN})
  target_compile_options(mapgraft_${name} PRIVATE -w -ffunction-sections -fdata-sections -fno-math-errno
    -ffile-prefix-map=${folder}=${name} $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
endfunction()

mapgraft_headers(xxhash xxhash.h Cyan4973/xxHash v0.8.3 .)
mapgraft_headers(utfcpp utf8/unchecked.h nemtrif/utfcpp v4.0.6 source)
mapgraft_headers(tomlplusplus toml++/toml.h marzer/tomlplusplus v3.4.0 include)
if(MAPGRAFT_BUILD_CLI)
  mapgraft_headers(json nlohmann/json.hpp nlohmann/json v3.11.3 include)
  mapgraft_headers(cli11 CLI/CLI.hpp CLIUtils/CLI11 v2.5.0 include)
endif()

# The two definitions, one for each generation of fmt, keep it away from the host's locale.
mapgraft_library(fmt fmtlib/fmt 11.2.0 src/format.cc include "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_USE_LOCALE=0)

# Configs are a few kilobytes, so the portable kernel alone serves, and nothing is chosen at load.
mapgraft_library(simdjson simdjson/simdjson v3.13.0 singleheader/simdjson.cpp singleheader
  SIMDJSON_NO_PORTABILITY_WARNING SIMDJSON_IMPLEMENTATION_FALLBACK=1
  SIMDJSON_IMPLEMENTATION_ICELAKE=0 SIMDJSON_IMPLEMENTATION_HASWELL=0 SIMDJSON_IMPLEMENTATION_WESTMERE=0)

# libdeflate, for icons and pictures. Debian 12's has no CMake package, and needs several sources.
set(MAPGRAFT_DEFLATE_SOURCE "" CACHE PATH "The source of libdeflate, to link in")
if(NOT MAPGRAFT_DEFLATE_SOURCE AND NOT MAPGRAFT_SELF_CONTAINED)
  find_path(MAPGRAFT_DEFLATE_INCLUDE libdeflate.h)
  find_library(MAPGRAFT_DEFLATE_LIBRARY deflate)
endif()
if(MAPGRAFT_DEFLATE_INCLUDE AND MAPGRAFT_DEFLATE_LIBRARY)
  add_library(mapgraft_deflate INTERFACE)
  target_include_directories(mapgraft_deflate SYSTEM INTERFACE ${MAPGRAFT_DEFLATE_INCLUDE})
  target_link_libraries(mapgraft_deflate INTERFACE ${MAPGRAFT_DEFLATE_LIBRARY})
else()
  set(fetched ${MAPGRAFT_DEFLATE_SOURCE})
  if(NOT fetched)
    mapgraft_fetch(deflate ebiggers/libdeflate v1.14)
  endif()
  set(sources adler32.c crc32.c deflate_compress.c deflate_decompress.c zlib_decompress.c utils.c arm/cpu_features.c x86/cpu_features.c)
  list(TRANSFORM sources PREPEND ${fetched}/lib/)
  add_library(mapgraft_deflate STATIC ${sources})
  set_target_properties(mapgraft_deflate PROPERTIES UNITY_BUILD OFF)
  target_include_directories(mapgraft_deflate SYSTEM PUBLIC ${fetched})
  target_compile_options(mapgraft_deflate PRIVATE -w -ffunction-sections -fdata-sections -ffile-prefix-map=${fetched}=libdeflate)
endif()

if(MAPGRAFT_BUILD_TESTS)
  find_package(Catch2 QUIET)
  if(NOT Catch2_FOUND)
    FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.8.1 GIT_SHALLOW TRUE)
    FetchContent_MakeAvailable(Catch2)
  endif()
endif()
