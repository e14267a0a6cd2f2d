// Comparing two maps or two checkouts.
#include "tools/diff/diff.hpp"

#include "abi/server/boundary.hpp"

using namespace mapgraft;

mapgraft_result* mapgraft_diff(const mapgraft_files* old_files, const char* old_path,
                               const mapgraft_files* new_files, const char* new_path,
                               const char* options_json) {
  return guard([&] {
    const auto options = tool_options_from<DiffOptions>(options_json);
    Diff diff = find_diff({files_from(old_files), path_from(old_files, old_path)},
                          {files_from(new_files), path_from(new_files, new_path)}, options);
    if (options.wants_page)
      return result_of(write_page(diff), write_json(diff, write_markdown(diff)));
    mapgraft_result* result = result_of(write_markdown(diff), write_json(diff, ""));
    result->pictures = std::move(diff.pictures);
    return result;
  });
}

const char* mapgraft_result_picture(const mapgraft_result* result, size_t index, size_t* length) {
  const bool is_there =
      mapgraft_result_text(result, nullptr) != nullptr && index < result->pictures.size();
  if (length != nullptr) *length = is_there ? result->pictures[index].size() : 0;
  return is_there ? result->pictures[index].data() : nullptr;
}
