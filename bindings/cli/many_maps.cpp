#include "many_maps.hpp"

#include <fmt/format.h>

#include <set>

#include "io.hpp"
#include "library.hpp"
#include "options.hpp"

namespace cli {

Expansion expand_folders(const Arguments& arguments, EmptyFolders empty_folders) {
  std::vector<std::string> files;
  bool has_warned = false;
  std::map<std::string, std::string> found_in;
  std::set<std::filesystem::path> seen;
  const auto add = [&](std::string file) {
    if (seen.insert(path_of(file).lexically_normal()).second) files.push_back(std::move(file));
  };
  for (const std::string& path : arguments.paths) {
    if (!is_folder(path)) {
      add(path);
      continue;
    }
    const std::string options = to_text({{"root", or_null(arguments.root)},
                                         {"all", arguments.all},
                                         {"for_check", empty_folders == EmptyFolders::keep},
                                         {"rules", or_null(arguments.rules)},
                                         {"modules", or_null(arguments.modules)}});
    Result found(mapgraft_find_maps(nullptr, path.c_str(), options.c_str()));
    for (const std::string& warning : found.warnings()) {
      say(warning);
      has_warned = true;
    }
    if (found.text().empty() && empty_folders == EmptyFolders::keep) {
      add(path);
    } else if (found.text().empty()) {
      say(fmt::format(
          "warning: {}: {}", path,
          arguments.modules.value_or(false)
              ? "no map under this folder has a config or loads modules; a module goes with the "
                "map that loads it"
              : "no map under this folder has a config; a submap goes with the map that uses it, "
                "and for the game's own rooms, pass --modules"));
      has_warned = true;
    }
    // The text has each path's own bytes, and the report tells how many lines each one takes.
    std::string_view rest = found.text();
    for (const Json& listed : found.report().at("paths")) {
      size_t end = rest.find('\n');
      for (auto more = std::ranges::count(listed.get<std::string>(), '\n'); more > 0; --more)
        end = rest.find('\n', end + 1);
      const std::string file(rest.substr(0, end));
      if (std::ranges::count(arguments.paths, file) == 0) found_in.emplace(file, path);
      add(file);
      rest.remove_prefix(end + 1);
    }
  }
  return {std::move(files), has_warned, std::move(found_in)};
}

std::string Expansion::options_for(const std::string& file, Json options) const {
  if (const auto folder = found_in.find(file); folder != found_in.end())
    options["found_in"] = folder->second;
  return to_text(options);
}

Expansion maps_to_roll(const Arguments& arguments) {
  Expansion maps = expand_folders(arguments);
  std::erase_if(maps.files, [&](const std::string& path) {
    if (!path.ends_with(".jsonc")) return false;
    if (maps.found_in.contains(path)) return true;
    throw Failure(
        fmt::format("{} is a config: name its map, {}", path, with_extension(path, ".dmm")),
        wrong_call);
  });
  return maps;
}

void show_progress(const Arguments& arguments, size_t index,
                   const std::vector<std::string>& paths) {
  if (!arguments.quiet && paths.size() > 1) {
    say(fmt::format("[{}/{}] {}", index + 1, paths.size(), printable(paths[index])));
  }
}

}  // namespace cli
