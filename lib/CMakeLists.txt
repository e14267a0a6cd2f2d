# One object library for each line of layers.txt.
file(STRINGS layers.txt layers REGEX "^[a-z]")
list(TRANSFORM layers REPLACE " .*" "")
list(FILTER layers EXCLUDE REGEX "^$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layers.txt)

# The files of a layer are compiled together, which is several times as quick.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

set(objects "")
set(server_objects "")
foreach(folder IN LISTS layers)
  string(REPLACE / _ layer mapgraft_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  foreach(inner IN LISTS layers ITEMS abi/self_contained)
    if(inner MATCHES "^${folder}/")
      list(FILTER sources EXCLUDE REGEX "^${inner}/")
    endif()
  endforeach()
  add_library(${layer} OBJECT ${sources})
  target_include_directories(${layer} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${layer} PRIVATE mapgraft_options mapgraft_fmt)
  set_target_properties(${layer} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  set(optimisation "")
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    if(folder MATCHES "^(tools/(edit|import|diff|draw|draw/looks)|abi)$")
      # These only direct the work of other layers. Small code keeps the 32-bit library under 5 MB.
      set(optimisation -Os)
    elseif(folder MATCHES "^(tools|abi/server|level|base/toml|game|roll)" AND NOT folder MATCHES "(png|dm)$")
      # These have no loop over every byte, and they compile more quickly with less optimisation.
      set(optimisation -O2)
    endif()
  endif()
  mapgraft_compile_at(${layer} ${optimisation})
  # Tracing comparisons helps a fuzzer get through a parser. In these layers it only slows the tests.
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link" AND folder MATCHES "^(map$|roll/engine|tools/(search|play|check|draw|diff))")
    target_compile_options(${layer} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endif()
  list(APPEND objects $<TARGET_OBJECTS:${layer}>)
  if(NOT folder MATCHES "^(tools/|abi$)")
    list(APPEND server_objects $<TARGET_OBJECTS:${layer}>)
  endif()
endforeach()
set(mapgraft_server_objects ${server_objects} PARENT_SCOPE)
target_link_libraries(mapgraft_base PRIVATE mapgraft_simdjson mapgraft_utfcpp mapgraft_xxhash)
target_link_libraries(mapgraft_tools_png PRIVATE mapgraft_deflate)
target_link_libraries(mapgraft_base_toml PRIVATE mapgraft_tomlplusplus)
# On 64-bit Windows, GCC does not align the stack for 32-byte vectors.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag("-Werror -mavx2" MAPGRAFT_TARGETS_X86)
if(MAPGRAFT_TARGETS_X86 AND NOT (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 8))
  target_compile_definitions(mapgraft_base PRIVATE MAPGRAFT_HASH_X86)
  set_source_files_properties(base/hash_x86.cpp PROPERTIES COMPILE_OPTIONS -mavx2 SKIP_UNITY_BUILD_INCLUSION ON
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
target_compile_definitions(mapgraft_abi_server PRIVATE MAPGRAFT_VERSION="${PROJECT_VERSION}")

# Embeds a page from a folder: page.html, page.css, and main.js with the modules that it imports.
function(embed_page layer folder name)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}_embedded.cpp)
  set(theme ${CMAKE_CURRENT_SOURCE_DIR}/tools/draw/theme.css)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${folder} -DTHEME=${theme} -DNAME=${name} -DOUTPUT=${source} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${files} ${theme} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  target_sources(${layer} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
embed_page(mapgraft_tools_draw tools/draw/page/web page)
embed_page(mapgraft_tools_diff tools/diff/web diff_page)

find_package(Threads REQUIRED)

# For the command, the tests and the fuzzers.
add_library(mapgraft_static STATIC ${objects})
target_include_directories(mapgraft_static INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mapgraft_static PUBLIC mapgraft_deflate mapgraft_simdjson mapgraft_fmt Threads::Threads)

# Not plain `mapgraft`, which Ninja would take for the command's file.
add_library(mapgraft_shared SHARED ${objects})
add_library(mapgraft::mapgraft ALIAS mapgraft_shared)
target_include_directories(mapgraft_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(mapgraft_shared PRIVATE mapgraft_deflate mapgraft_simdjson mapgraft_fmt Threads::Threads)
set_target_properties(mapgraft_shared PROPERTIES OUTPUT_NAME mapgraft EXPORT_NAME mapgraft
                      LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION 1)

if(WIN32)
  file(STRINGS ${PROJECT_SOURCE_DIR}/include/mapgraft.h declarations REGEX "^MAPGRAFT_API ")
  string(REGEX MATCHALL "mapgraft_[a-z_]+\\(" names "${declarations}")
  string(REPLACE "(" "" names "${names}")
  list(JOIN names "\n" names)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${names}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/mapgraft.h)
  target_sources(mapgraft_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  set_target_properties(mapgraft_shared PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(mapgraft_shared PRIVATE "LINKER:-exported_symbol,_mapgraft_*")
else()
  target_link_options(mapgraft_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:--gc-sections)
endif()

if(MAPGRAFT_SELF_CONTAINED)
  include(${PROJECT_SOURCE_DIR}/cmake/SelfContained.cmake)
endif()
