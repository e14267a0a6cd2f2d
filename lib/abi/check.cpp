// The checks of maps, levels and boards.
#include "tools/check/check.hpp"

#include "abi/server/boundary.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "tools/check/baseline.hpp"
#include "tools/diff/check_change.hpp"

using namespace mapgraft;

struct mapgraft_cache {
  CodebaseCache codebases;
};

namespace {

using Checks = std::vector<CheckResult>;

mapgraft_result* result_of_checks(Checks checks, Output output) {
  auto kept = std::make_shared<const Checks>(std::move(checks));
  mapgraft_result* result = result_of(std::move(output));
  result->checks = std::move(kept);
  return result;
}

mapgraft_result* result_of_checks(const Checks& checks, FindingFormat format) {
  return result_of_checks(
      checks, {write_results(checks, format), write_results(checks, FindingFormat::json)});
}

Checks checks_of(const mapgraft_result* const* results, size_t count) {
  Checks all;
  for (size_t i = 0; i < count; ++i) {
    const mapgraft_result* result = (&given(results, "the list of results"))[i];
    if (mapgraft_result_text(result, nullptr) == nullptr || !result->checks)
      throw Error(ErrorCode::argument, {}, "a result is not that of a check");
    std::ranges::copy(*static_cast<const Checks*>(result->checks.get()), std::back_inserter(all));
  }
  return all;
}

}  // namespace

mapgraft_cache* mapgraft_cache_new() {
  return guard([] { return new mapgraft_cache; });
}

void mapgraft_cache_free(mapgraft_cache* cache) { delete cache; }

int mapgraft_cache_load(mapgraft_cache* cache, const mapgraft_files* files, const char* path,
                        const char* options_json) {
  return guard([&] {
    const auto options = tool_options_from<CheckOptions>(options_json);
    load_codebase(files_from(files), path_from(files, path), options.run,
                  given(cache, "the cache").codebases);
    return 0;
  });
}

mapgraft_result* mapgraft_check_with(mapgraft_cache* cache, const mapgraft_files* files,
                                     const char* path, const char* options_json) {
  return guard([&] {
    const auto options = tool_options_from<CheckOptions>(options_json);
    CodebaseCache own;
    const Checks checks = check_path(files_from(files), path_from(files, path), options,
                                     cache != nullptr ? cache->codebases : own);
    return result_of_checks(checks, report_check(files_from(files), checks, options));
  });
}

mapgraft_result* mapgraft_check(const mapgraft_files* files, const char* path,
                                const char* options_json) {
  return mapgraft_check_with(nullptr, files, path, options_json);
}

mapgraft_result* mapgraft_check_change(mapgraft_cache* cache, const mapgraft_files* old_files,
                                       const char* old_path, const mapgraft_files* new_files,
                                       const char* new_path, const char* options_json) {
  return guard([&] {
    const auto options = tool_options_from<ChangeCheckOptions>(options_json);
    CodebaseCache own;
    return result_of_checks(check_change({files_from(old_files), path_from(old_files, old_path)},
                                         {files_from(new_files), path_from(new_files, new_path)},
                                         options, cache != nullptr ? cache->codebases : own),
                            options.format);
  });
}

mapgraft_result* mapgraft_checks_merge(const mapgraft_result* const* results, size_t count) {
  return guard([&] { return result_of_checks(checks_of(results, count), FindingFormat::text); });
}

mapgraft_result* mapgraft_checks_merge_with(const mapgraft_result* const* results, size_t count,
                                            const char* options_json) {
  return guard([&] {
    return result_of_checks(checks_of(results, count),
                            read_options(options_json, read_finding_format));
  });
}

mapgraft_result* mapgraft_checks_baseline(const mapgraft_result* const* results, size_t count,
                                          const mapgraft_files* files, const char* path) {
  return guard([&] {
    const Checks checks = checks_of(results, count);
    const std::string file = path_from(files, path);
    const bool exists = files_from(files).kind(file) == FileKind::file &&
                        !trim(Source::read(files_from(files), file).text()).empty();
    Baseline baseline =
        exists ? Baseline::read(files_from(files), file) : Baseline(files_from(files), file);
    baseline.drop_checked(checks);
    baseline.add(checks);
    return result_of(baseline.text("\n"));
  });
}

mapgraft_result* mapgraft_level_check(const mapgraft_files* files, const char* path,
                                      const char* options_json) {
  return guard([&] {
    const auto [format, root] = read_options(options_json, [](Fields& options) {
      return std::pair{read_finding_format(options), read_root(options)};
    });
    return result_of_checks(check_levels(files_from(files), path_from(files, path), root), format);
  });
}

mapgraft_result* mapgraft_board_check(const mapgraft_files* files, const char* path,
                                      const char* options_json) {
  return guard([&] {
    auto [paths, vocabulary, format, root] = read_options(options_json, [](Fields& options) {
      const std::optional<Setting> more = options.find("with");
      return std::tuple{more ? more->host_paths() : std::vector<std::string>(),
                        path::from_host(options.text_or("vocabulary")),
                        read_finding_format(options), read_root(options)};
    });
    paths.insert(paths.begin(), path_from(files, path));
    return result_of_checks(check_boards(files_from(files), paths, vocabulary, root), format);
  });
}
