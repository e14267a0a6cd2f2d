# mapgraft_compile_at(TARGET [FLAG]) compiles a target with an optimisation flag of its own, and with
# the headers that nearly every file needs precompiled. Targets with the same flag share that work.
#
# Merged layers are too few files to gain by that, and only GCC does it. Clang's precompiled headers
# hold absolute paths, so a compiler cache could not share them between checkouts, and clang-tidy
# cannot do without them once a command names one.
function(mapgraft_compile_at target)
  target_compile_options(${target} PRIVATE ${ARGN})
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR MAPGRAFT_MERGE_LAYERS)
    return()
  endif()
  set(shared mapgraft_precompiled${ARGN})
  if(NOT TARGET ${shared})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(${shared} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${shared} PRIVATE mapgraft_options mapgraft_fmt)
    target_compile_options(${shared} PRIVATE ${ARGN})
    set_target_properties(${shared} PROPERTIES UNITY_BUILD OFF)
    target_precompile_headers(${shared} PRIVATE <algorithm> <array> <deque> <functional> <map> <memory>
      <optional> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h>)
  endif()
  target_precompile_headers(${target} REUSE_FROM ${shared})
  target_compile_options(${target} PRIVATE -fpch-preprocess)  # for ccache
endfunction()
