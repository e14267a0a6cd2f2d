// The commands that change files.
#include "abi/server/boundary.hpp"
#include "tools/edit/bake.hpp"
#include "tools/edit/cut.hpp"
#include "tools/edit/import.hpp"
#include "tools/edit/init.hpp"
#include "tools/edit/resize.hpp"
#include "tools/edit/sync.hpp"

using namespace mapgraft;

namespace {

// `plan` only reads. Its changes go into `files`, or with none, onto the disk.
template <class ToolOptions, class Plan>
mapgraft_result* edit(mapgraft_files* files, const char* path, const char* options_json,
                      Plan plan) {
  return guard([&] {
    const auto options = tool_options_from<ToolOptions>(options_json);
    EditResult edits = plan(files_from(files), path_from(files, path), options);
    // Made first, so that nothing can fail once the files have changed.
    std::unique_ptr<mapgraft_result> result(result_of(std::move(edits.output)));
    if (options.is_dry_run) return result.release();
    if (files == nullptr) {
      save_all(edits.changes);
      return result.release();
    }
    mapgraft_files changed = *files;
    for (const FileChange& change : edits.changes) changed.add(change.path, change.bytes);
    std::swap(*files, changed);
    return result.release();
  });
}

}  // namespace

mapgraft_result* mapgraft_init(mapgraft_files* files, const char* folder,
                               const char* options_json) {
  return edit<InitOptions>(files, folder, options_json, plan_init);
}

mapgraft_result* mapgraft_cut(mapgraft_files* files, const char* map_path,
                              const char* options_json) {
  return edit<CutOptions>(files, map_path, options_json, plan_cut);
}

mapgraft_result* mapgraft_sync(const mapgraft_files* old_files, const char* old_path,
                               mapgraft_files* files, const char* path, const char* options_json) {
  return edit<EditOptions>(files, path, options_json, [&](const auto&... now) {
    return plan_sync(files_from(old_files), path_from(old_files, old_path), now...);
  });
}

mapgraft_result* mapgraft_resize(mapgraft_files* files, const char* map_path,
                                 const char* options_json) {
  return edit<ResizeOptions>(files, map_path, options_json, plan_resize);
}

mapgraft_result* mapgraft_bake(mapgraft_files* files, const char* map_path,
                               const char* options_json) {
  return edit<EditOptions>(files, map_path, options_json, plan_bake);
}

mapgraft_result* mapgraft_import(mapgraft_files* files, const char* map_path,
                                 const char* options_json) {
  return edit<EditOptions>(files, map_path, options_json, plan_import);
}
