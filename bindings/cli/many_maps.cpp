#include "many_maps.hpp"

#include <fmt/format.h>

#include <set>

#include "io.hpp"
#include "library.hpp"
#include "options.hpp"

namespace cli {

Expansion expand_folders(const Arguments& arguments) {
  std::vector<std::string> files;
  bool has_warned = false;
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
                                         {"rules", or_null(arguments.rules)},
                                         {"modules", or_null(arguments.modules)}});
    Result found(mapgraft_find_maps(nullptr, path.c_str(), options.c_str()));
    for (const std::string& warning : found.warnings()) {
      say(warning);
      has_warned = true;
    }
    if (found.text().empty()) {
      say(fmt::format(
          "warning: {}: {}", path,
          arguments.all ? "there is no map under this folder"
          : arguments.modules
              ? "no map under this folder has a config or loads modules; a module goes with the "
                "map that loads it"
              : "no map under this folder has a config; a submap goes with the map that uses it, "
                "and for /tg/'s modular maps, pass --modules"));
      has_warned = true;
    }
    for (std::string_view rest = found.text(); !rest.empty();
         rest.remove_prefix(rest.find('\n') + 1)) {
      add(std::string(rest.substr(0, rest.find('\n'))));
    }
  }
  return {std::move(files), has_warned};
}

std::vector<std::string> maps_to_roll(const Arguments& arguments) {
  std::vector<std::string> maps = expand_folders(arguments).files;
  std::erase_if(maps, [&](const std::string& path) {
    if (!path.ends_with(".jsonc")) return false;
    if (std::find(arguments.paths.begin(), arguments.paths.end(), path) == arguments.paths.end()) {
      return true;
    }
    throw Failure(
        fmt::format("{} is a config: name its map, {}", path, with_extension(path, ".dmm")),
        wrong_call);
  });
  return maps;
}

void show_progress(const Arguments& arguments, size_t index,
                   const std::vector<std::string>& paths) {
  if (!arguments.quiet && paths.size() > 1) {
    say(fmt::format("[{}/{}] {}", index + 1, paths.size(), paths[index]));
  }
}

}  // namespace cli
