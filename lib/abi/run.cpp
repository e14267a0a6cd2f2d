// Running, files, odds, cover and preview.

#include "abi/server/boundary.hpp"
#include "base/file_changes.hpp"
#include "base/path.hpp"
#include "roll/run/config_files.hpp"
#include "roll/run/log_line.hpp"
#include "tools/draw/preview.hpp"
#include "tools/import/room_systems.hpp"
#include "tools/search/cover.hpp"
#include "tools/search/odds.hpp"

using namespace mapgraft;

mapgraft_result* mapgraft_attempt_in(const mapgraft_files* files, const char* map_path,
                                     const char* options_json) {
  return attempt(files, map_path, options_json, reading_game);
}

mapgraft_result* mapgraft_run_in(const mapgraft_files* files, const char* map_path,
                                 const char* options_json) {
  mapgraft_result* result = mapgraft_attempt_in(files, map_path, options_json);
  if (mapgraft_result_text(result, nullptr) != nullptr) return result;
  mapgraft_result_free(result);
  return nullptr;
}

mapgraft_result* mapgraft_run(const char* map_path, const char* options_json) {
  return mapgraft_run_in(nullptr, map_path, options_json);
}

mapgraft_result* mapgraft_attempt(const char* map_path, const char* options_json) {
  return mapgraft_attempt_in(nullptr, map_path, options_json);
}

mapgraft_files* mapgraft_files_new() {
  return guard([] { return new mapgraft_files; });
}

int mapgraft_files_add(mapgraft_files* files, const char* path, const char* bytes, size_t length) {
  return guard([&] {
    given(files, "the set of files").add(path_from(path), bytes_from(bytes, length));
    return 0;
  });
}

mapgraft_files* mapgraft_files_over_disk() {
  return guard([] { return new mapgraft_files{OverlayFiles()}; });
}

int mapgraft_files_hide(mapgraft_files* files, const char* path) {
  return guard([&] {
    auto* overlay = std::get_if<OverlayFiles>(&given(files, "the set of files").files);
    if (overlay == nullptr)
      throw Error(ErrorCode::argument, {}, "only a set over the disk has files to hide");
    overlay->hide(path_from(path));
    return 0;
  });
}

void mapgraft_files_free(mapgraft_files* files) { delete files; }

mapgraft_result* mapgraft_read(const mapgraft_files* files, const char* path) {
  return guard([&] { return result_of(files_from(files).read_existing(path_from(files, path))); });
}

mapgraft_result* mapgraft_find_maps(const mapgraft_files* files, const char* folder,
                                    const char* options_json) {
  return guard([&] {
    auto [options, wants_all] = read_options(options_json, [](Fields& fields) {
      Options given;
      given.root = read_root(fields);
      given.rules = path::from_host(fields.text_or("rules"));
      if (const auto setting = fields.find("modules")) given.modules = setting->boolean();
      given.has_modules_by_default = fields.boolean_or("for_check", false);
      return std::pair{std::move(given), fields.boolean_or("all", false)};
    });
    options = reading_game(std::move(options));
    options.found_in = path_from(files, folder);
    const RootedFiles rooted(files_from(files),
                             options.permission_for(files_from(files), options.found_in));
    Warnings warnings;
    return result_of_lines(
        "paths", find_maps(rooted, options.found_in, options, wants_all, warnings), &warnings);
  });
}

mapgraft_result* mapgraft_find(const mapgraft_files* files, const char* folder) {
  return mapgraft_find_maps(files, folder, nullptr);
}

mapgraft_result* mapgraft_logged_map(const char* log_line) {
  return guard([&] { return result_of(read_log_line(&given(log_line, "the log line")).map_path); });
}

int mapgraft_save(const char* path, const char* bytes, size_t length) {
  return guard([&] {
    system::write_file(path_from(path), bytes_from(bytes, length));
    return 0;
  });
}

int mapgraft_files_save(const mapgraft_files* files) {
  return guard([&] {
    const auto* overlay = std::get_if<OverlayFiles>(&given(files, "the set of files").files);
    if (overlay == nullptr)
      throw Error(ErrorCode::argument, {}, "only a set over the disk can be saved to it");
    std::vector<FileChange> changes;
    for (const auto& [path, bytes] : overlay->added()) {
      const std::optional<Buffer> before = system::read_file(path);
      changes.push_back(
          {path, bytes, before ? std::optional(std::string(before->view())) : std::nullopt});
    }
    save_all(changes);
    return 0;
  });
}

int mapgraft_on_progress(mapgraft_listener listener, void* user) {
  return guard([&] {
    find_thread_slot()->progress = {listener, user};
    return 0;
  });
}

mapgraft_result* mapgraft_odds(const mapgraft_files* files, const char* map_path,
                               const char* options_json) {
  return guard([&] {
    auto options = options_from<OddsOptions>(options_json);

    return result_of(
        report_odds(files_from(files), path_from(files, map_path), std::move(options)));
  });
}

mapgraft_result* mapgraft_cover(const mapgraft_files* files, const char* map_path,
                                const char* options_json) {
  return guard([&] {
    return result_of(report_cover(files_from(files), path_from(files, map_path),
                                  options_from<Options>(options_json)));
  });
}

mapgraft_result* mapgraft_preview(const mapgraft_files* files, const char* path,
                                  const char* options_json) {
  return guard([&] {
    auto options = tool_options_from<PreviewOptions>(options_json);
    return result_of(preview(files_from(files), path_from(files, path), std::move(options)));
  });
}
