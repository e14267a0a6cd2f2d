// The codebase handle.
#include "abi/server/boundary.hpp"
#include "tools/code/queries.hpp"

using namespace mapgraft;

struct mapgraft_codebase {
  // Icons are read later, when the host may have freed its set of files.
  mapgraft_codebase(const mapgraft_files* its_files, const std::string& path,
                    const OpenCodebase::Settings& settings)
      : files(its_files == nullptr ? nullptr : std::make_unique<mapgraft_files>(*its_files)),
        codebase(files_from(files.get()), path, settings) {}

  std::unique_ptr<mapgraft_files> files;
  OpenCodebase codebase;
};

mapgraft_codebase* mapgraft_codebase_open(const mapgraft_files* files, const char* path,
                                          const char* options_json) {
  return guard([&] {
    const auto settings = options_from<OpenCodebase::Settings>(options_json);
    return new mapgraft_codebase(files, path_from(files, path), settings);
  });
}

void mapgraft_codebase_free(mapgraft_codebase* codebase) { delete codebase; }

int mapgraft_codebase_has_type(const mapgraft_codebase* codebase, const char* type_path) {
  return guard([&] {
    return given(codebase, "the codebase").codebase.has_type(&given(type_path, "the type path"))
               ? 1
               : 0;
  });
}

mapgraft_result* mapgraft_codebase_parent(const mapgraft_codebase* codebase,
                                          const char* type_path) {
  return guard([&] {
    return result_of(
        given(codebase, "the codebase").codebase.parent_of(&given(type_path, "the type path")));
  });
}

mapgraft_result* mapgraft_codebase_value(const mapgraft_codebase* codebase, const char* type_path,
                                         const char* var) {
  return guard([&] {
    return result_of(
        given(codebase, "the codebase")
            .codebase.value_of(&given(type_path, "the type path"), &given(var, "the var")));
  });
}

mapgraft_result* mapgraft_codebase_table(const mapgraft_codebase* codebase,
                                         const char* options_json) {
  return guard([&] {
    return result_of(
        given(codebase, "the codebase").codebase.table(read_options(options_json, read_var_names)));
  });
}

mapgraft_result* mapgraft_codebase_types_file(const mapgraft_codebase* codebase) {
  return guard([&] { return result_of(given(codebase, "the codebase").codebase.types_file()); });
}
