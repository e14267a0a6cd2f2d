# Real maps are not part of the project. The tests that use them say so when they are absent.
set(MAPGRAFT_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The folder with corpus/, reference/ and tools/")

add_library(mapgraft_test_support STATIC support/project.cpp support/random_project.cpp)
target_include_directories(mapgraft_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(mapgraft_test_support PUBLIC mapgraft_static mapgraft_options mapgraft_fmt)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(mapgraft_tests ${sources} support/main.cpp)
target_link_libraries(mapgraft_tests PRIVATE mapgraft_test_support Catch2::Catch2)
target_compile_definitions(mapgraft_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" SHARED_FOLDER="${MAPGRAFT_SHARED}")
target_compile_options(mapgraft_tests PRIVATE -O0)
# The library is linked first, or it would run the tests' unoptimised copies of inline functions.
target_link_options(mapgraft_tests PRIVATE "LINKER:--whole-archive,$<TARGET_FILE:mapgraft_static>,--no-whole-archive")
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  target_compile_options(mapgraft_tests PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT MAPGRAFT_MERGE_LAYERS)
  target_precompile_headers(mapgraft_tests PRIVATE <map> <fmt/format.h> [["support/catch.hpp"]])
  target_compile_options(mapgraft_tests PRIVATE -fpch-preprocess)
endif()
if(MAPGRAFT_MERGE_LAYERS)
  set_target_properties(mapgraft_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
else()
  set_target_properties(mapgraft_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 11)
endif()
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

foreach(layer base expr map dmm dm tags level board ops run codebase import analysis check edit preview abi)
  add_test(NAME ${layer} COMMAND mapgraft_tests [${layer}] -w NoAssertions)
  set_tests_properties(${layer} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "No test")
endforeach()

add_executable(mapgraft_list_units docs/list_units.cpp)
target_include_directories(mapgraft_list_units PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(mapgraft_list_units PRIVATE mapgraft_static mapgraft_options mapgraft_fmt)
target_compile_options(mapgraft_list_units PRIVATE -O0)

# A server's calls, linked without the tools. A call into those would be an undefined symbol.
add_library(mapgraft_server_only MODULE ${mapgraft_server_objects})
target_link_libraries(mapgraft_server_only PRIVATE mapgraft_simdjson mapgraft_fmt Threads::Threads)
set_target_properties(mapgraft_server_only PROPERTIES LINKER_LANGUAGE CXX)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(mapgraft_server_only PRIVATE LINKER:-z,defs)
endif()

add_executable(mapgraft_host hosts/host.c)
target_include_directories(mapgraft_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mapgraft_host PRIVATE mapgraft_options Threads::Threads ${CMAKE_DL_LIBS})

add_executable(mapgraft_starve hosts/starve.c)
target_include_directories(mapgraft_starve PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mapgraft_starve PRIVATE mapgraft_options ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(mapgraft_bench ${sources})
set_source_files_properties(bench/limit.cpp PROPERTIES COMPILE_OPTIONS -march=native SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(mapgraft_bench PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mapgraft_bench PRIVATE mapgraft_options mapgraft_fmt mapgraft_xxhash ${CMAKE_DL_LIBS})

set(MAPGRAFT_PYTHON python3 CACHE STRING "A Python with pytest and jsonschema")
foreach(suite released corpus cli limits docs bindings page pictures)
  add_test(NAME ${suite} COMMAND ${MAPGRAFT_PYTHON} -m pytest -p no:cacheprovider -q -rs tests/${suite} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${suite} PROPERTIES ENVIRONMENT "MAPGRAFT_BUILD=${PROJECT_BINARY_DIR};MAPGRAFT_SHARED=${MAPGRAFT_SHARED}"
                       SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in")
endforeach()

# The slowest start first, so that no core waits for them at the end.
set_tests_properties(corpus limits page check ops PROPERTIES COST 100)
