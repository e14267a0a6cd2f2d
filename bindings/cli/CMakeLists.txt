file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The linker keeps the first copy of each template. With the objects in their own order, that is the
# quickest copy; from the archive, it would be the smallest.
add_executable(mapgraft_cli ${sources} ${mapgraft_objects})
target_link_libraries(mapgraft_cli PRIVATE mapgraft_static mapgraft_options mapgraft_cli11 mapgraft_json mapgraft_fmt)
set_target_properties(mapgraft_cli PROPERTIES OUTPUT_NAME mapgraft UNITY_BUILD_BATCH_SIZE 0)
# CLI11 is slow to compile at a higher level, and slow to start at none.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(WIN32)
  target_link_options(mapgraft_cli PRIVATE -municode)
endif()
if(MAPGRAFT_SELF_CONTAINED)
  target_link_options(mapgraft_cli PRIVATE -static LINKER:--gc-sections $<$<BOOL:${WIN32}>:LINKER:--no-insert-timestamp>)
endif()
