file(STRINGS layers.txt layers REGEX "^[a-z]")
list(TRANSFORM layers REPLACE " .*" "")
list(FILTER layers EXCLUDE REGEX "^$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layers.txt)

# The files of a layer are compiled together, which is several times as quick.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

# Each layer is in one of five object libraries, and a release gives some a flag of their own.
#   readers, code_readers   loop over every byte of a file
#   server, tools           have no such loop, and compile more quickly with less optimisation
#   front                   only directs the others. Small code keeps the 32-bit library under 5 MB
set(parts readers server code_readers tools front)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  set(flag_of_server -O2)
  set(flag_of_tools -O2)
  set(flag_of_front -Os)
endif()

set(objects "")
foreach(part IN LISTS parts)
  add_library(mapgraft_${part} OBJECT)
  target_include_directories(mapgraft_${part} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(mapgraft_${part} PRIVATE mapgraft_options mapgraft_fmt)
  set_target_properties(mapgraft_${part} PROPERTIES UNITY_BUILD_MODE GROUP)
  mapgraft_compile_at(mapgraft_${part} ${flag_of_${part}})
  list(APPEND objects $<TARGET_OBJECTS:mapgraft_${part}>)
endforeach()
set(mapgraft_objects ${objects} PARENT_SCOPE)
set(mapgraft_server_objects $<TARGET_OBJECTS:mapgraft_readers> $<TARGET_OBJECTS:mapgraft_server> PARENT_SCOPE)

foreach(folder IN LISTS layers)
  if(folder MATCHES "^(tools/(edit|import|diff|draw|draw/looks)|abi)$")
    set(part front)
  elseif(folder MATCHES "^tools/(png|code/dm)$")
    set(part code_readers)
  elseif(folder MATCHES "^tools/")
    set(part tools)
  elseif(folder MATCHES "^(abi/server|level|base/toml|game|roll)")
    set(part server)
  else()
    set(part readers)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  foreach(inner IN LISTS layers ITEMS abi/self_contained)
    if(inner MATCHES "^${folder}/")
      list(FILTER sources EXCLUDE REGEX "^${inner}/")
    endif()
  endforeach()
  target_sources(mapgraft_${part} PRIVATE ${sources})
  # Layers that are compiled together share the work on templates, but all wait for one's change.
  string(REPLACE / _ group ${folder})
  if(MAPGRAFT_MERGE_LAYERS)
    set(group ${part})
  endif()
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
# windows.h makes macros of words such as `near`, so the files that include it stay among themselves.
if(WIN32)
  set_source_files_properties(base/system_windows.cpp base/thread_slot.cpp base/second_thread.cpp
                              PROPERTIES UNITY_GROUP windows)
endif()
target_link_libraries(mapgraft_readers PRIVATE mapgraft_simdjson mapgraft_utfcpp mapgraft_xxhash)
target_link_libraries(mapgraft_server PRIVATE mapgraft_tomlplusplus)
target_link_libraries(mapgraft_code_readers PRIVATE mapgraft_deflate)
# In a file of this size, GCC would otherwise stop inlining before it reaches the lexer's loops.
target_compile_options(mapgraft_code_readers PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
# On 64-bit Windows, GCC does not align the stack for 32-byte vectors.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag("-Werror -mavx2" MAPGRAFT_TARGETS_X86)
if(MAPGRAFT_TARGETS_X86 AND NOT (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 8))
  target_compile_definitions(mapgraft_readers PRIVATE MAPGRAFT_HASH_X86)
  set_source_files_properties(base/hash_x86.cpp PROPERTIES COMPILE_OPTIONS -mavx2 SKIP_UNITY_BUILD_INCLUSION ON
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
target_compile_definitions(mapgraft_server PRIVATE MAPGRAFT_VERSION="${PROJECT_VERSION}")

# Embeds a page from a folder: page.html, page.css, and main.js with the modules that it imports.
function(embed_page folder name)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}_embedded.cpp)
  set(theme ${CMAKE_CURRENT_SOURCE_DIR}/tools/draw/theme.css)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${folder} -DTHEME=${theme} -DNAME=${name} -DOUTPUT=${source} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${files} ${theme} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  target_sources(mapgraft_front PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
embed_page(tools/draw/page/web page)
embed_page(tools/diff/web diff_page)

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
