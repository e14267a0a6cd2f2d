// Cutting a submap out of a map.
#include "tools/edit/cut.hpp"

#include "abi/server/boundary.hpp"

using namespace mapgraft;

mapgraft_result* mapgraft_cut(mapgraft_files* files, const char* map_path,
                              const char* options_json) {
  return guard([&] {
    const auto options = options_from<CutOptions>(options_json);

    Cut cut = plan_cut(files_from(files), path_from(files, map_path), options);
    // Made first, so that nothing can fail once the files have changed.
    std::unique_ptr<mapgraft_result> result(result_of(std::move(cut.output)));
    if (options.is_dry_run) return result.release();
    if (files == nullptr) {
      save_all(cut.changes);
      return result.release();
    }
    mapgraft_files changed = *files;
    for (const FileChange& change : cut.changes) changed.add(change.path, change.bytes);
    std::swap(*files, changed);
    return result.release();
  });
}
