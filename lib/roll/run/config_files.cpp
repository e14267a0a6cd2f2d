#include "roll/run/config_files.hpp"

#include <map>
#include <set>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "map/markers.hpp"
#include "map/value.hpp"
#include "roll/ops/catalog.hpp"
#include "roll/run/project.hpp"

namespace mapgraft {
namespace {

bool has_config(const Files& files, const std::string& map) {
  return files.kind(path::with_extension(map, ".jsonc")) != FileKind::missing;
}

// The absolute paths of the files that a map's config cuts `nested` variants from. `wants_all` adds
// its submaps that have no config.
std::set<std::string> pools_of(const Files& files, const std::string& map, bool wants_all) {
  InputFiles inputs(files, std::string(path::folder_of(map)));
  Plan plan;
  try {
    const Source config = Source::read(files, path::with_extension(map, ".jsonc"));
    // Reading a plan reads all its submaps too, which most configs can be spared.
    if (!wants_all && !contains(config.text(), "nested")) return {};
    PlanReader(operation_types(), inputs, plan).read_config_past_errors(config);
  } catch (const Error&) {
    return {};  // the map's own run will say what is wrong
  }
  std::set<std::string> pools;
  for (const std::string& pool : plan.nested_pool_files) pools.insert(files.absolute(pool));
  for (const Submap& submap : plan.submaps) {
    if (wants_all && !has_config(files, submap.path)) pools.insert(files.absolute(submap.path));
  }
  return pools;
}

// Those of all these maps. Files that nest only each other are left out, so that they are still
// checked, and their cycle is reported.
std::set<std::string> find_pools(const Files& files, const std::vector<std::string>& maps,
                                 bool wants_all) {
  std::map<std::string, std::set<std::string>> pools_by_map;
  std::set<std::string> all;
  for (const std::string& map : maps) {
    if (!map.ends_with(".dmm") || !has_config(files, map)) continue;
    const std::set<std::string>& pools = pools_by_map[files.absolute(map)] =
        pools_of(files, map, wants_all);
    all.insert(pools.begin(), pools.end());
  }
  std::set<std::string> reached;
  for (const auto& [map, pools] : pools_by_map) {
    if (!all.contains(map)) reached.insert(pools.begin(), pools.end());
  }
  return reached;
}

// The absolute paths of the modules that a map can load.
std::set<std::string> modules_of(const Files& files, const std::string& map,
                                 const Options& options) {
  std::set<std::string> modules;
  try {
    Request request(files, map, options);
    const Project project(request, Lines::skip);
    for (const Submap& submap : project.plan.submaps) {
      if (!has_config(files, submap.path)) modules.insert(files.absolute(submap.path));
    }
  } catch (const Error&) {
    return {};  // the map's own run will say what is wrong
  }
  return modules;
}

// Tells which maps with no config get rooms from their game, and are not modules themselves.
class ModularMapTest {
 public:
  ModularMapTest(const Files& files, const Options& options) : files_(files), options_(options) {}

  bool passes(const std::string& map) {
    return cached(answers_, map, [&] {
      try {
        return !is_backup_or_output(path::name_of(map)) && has_rooms(map);
      } catch (const Error&) {
        return options_.modules.value_or(false);  // the map's own run will say what is wrong
      }
    });
  }

 private:
  bool has_rooms(const std::string& path) {
    if (options_.modules == false) return false;
    const std::string folder(path::folder_of(path));
    Warnings unused;
    const Rules& rules = cached(by_folder_, folder, [&] {
      return read_rules(files_, find_rules_file(files_, folder, options_.rules), unused);
    });
    if (!are_modules_on(options_, rules)) return false;
    const Source source = Source::read(files_, path);
    // A plain search would stop at every slash.
    const auto names_it = [text = source.text()](std::string_view type) {
      return std::search(text.begin(), text.end(),
                         std::boyer_moore_horspool_searcher(type.begin(), type.end())) !=
             text.end();
    };
    const bool may_have_sites =
        names_it(module_root) || std::ranges::any_of(room_spawners, names_it);
    try {
      // Other systems know a map by its name, so any cells can stand in for its own.
      const Map map = read_dmm(
          may_have_sites ? Source(path, source.text()) : Source(path, one_noop_cell), unused);
      if (!find_module_markers(map).connectors.empty()) return false;
      if (has_roots(map) || !options_.read_game_rooms) return has_roots(map);
      Request request(files_, path, options_);
      return !options_.read_game_rooms(request, rules, map).system.empty();
    } catch (const Error&) {
      return true;
    }
  }

  const Files& files_;
  const Options& options_;
  std::map<std::string, Rules> by_folder_;
  std::map<std::string, bool> answers_;
};

}  // namespace

bool may_name(const Files& files, const std::string& config, const std::string& submap) {
  try {
    const std::string text = lower_case(Source::read(files, config).text());
    return contains(text, lower_case(path::name_of(submap))) || contains(text, "*");
  } catch (const Error&) {
    return false;
  }
}

bool loads_modules(const Files& files, const std::string& map, Options options) {
  options.modules = true;
  return ModularMapTest(files, options).passes(map);
}

bool Exclusions::has(const std::string& map) {
  const std::string folder(path::folder_of(map));
  const Rules& rules = cached(by_folder_, folder, [&] {
    try {
      Warnings unused;
      return read_rules(files_, find_rules_file(files_, folder, options_.rules), unused);
    } catch (const Error&) {
      return Rules{};  // the map's own run will say what is wrong
    }
  });
  return !rules.path.empty() &&
         rules.policy.is_excluded(path::relative(
             files_.absolute(map), std::string(path::folder_of(files_.absolute(rules.path)))));
}

bool looks_like_a_config(const Files& files, const std::string& path) {
  try {
    const Source source = Source::read(files, path);
    return source.text().substr(skip_gap(source.text(), 0)).starts_with('[') &&
           contains(source.text(), "\"type\"");
  } catch (const Error&) {
    return false;
  }
}

std::optional<std::string> find_misnamed_config(const Files& files, const std::string& map) {
  for (const std::string_view extension : {".json", ".jsonc.txt", ".JSONC"}) {
    std::string stray = path::with_extension(map, extension);
    if (files.kind(stray) == FileKind::file && looks_like_a_config(files, stray)) return stray;
  }
  return std::nullopt;
}

std::optional<std::string> find_map_that_uses(const Files& files, const std::string& submap) {
  const std::string wanted = files.absolute(submap);
  const std::string start(path::folder_of(submap));
  std::optional<std::string> found;
  int folders_left = 3;
  const auto look_in = [&](const std::string& folder) {
    for (const std::string& name : files.list(folder)) {
      const std::string map = path::join(folder, path::with_extension(name, ".dmm"));
      if (!found && name.ends_with(".jsonc") && files.kind(map) == FileKind::file &&
          may_name(files, path::join(folder, name), submap) &&
          pools_of(files, map, true).contains(wanted))
        found = path::normal(
            path::join(start, path::relative(files.absolute(map), files.absolute(start))));
    }
    return found || --folders_left == 0;
  };
  try {
    find_folder_above(files, start, look_in);
  } catch (const Error&) {
    return std::nullopt;  // a folder that may not be listed
  }
  return found;
}

std::vector<std::string> find_maps(const Files& files, const std::string& folder,
                                   const Options& options, bool wants_all, Warnings& warnings) {
  const std::vector<std::string> all = files_under(files, folder, warnings);
  const std::set<std::string_view> names(all.begin(), all.end());
  ModularMapTest modular(files, options);
  Exclusions exclusions(files, options);
  std::vector<std::string> found;
  for (const std::string& name : all) {
    const auto has_sibling = [&](std::string_view extension) {
      return names.contains(path::with_extension(name, extension));
    };
    const bool is_wanted_anyway = wants_all && !is_backup_or_output(path::name_of(name));
    if (name.ends_with(".dmm") ? is_wanted_anyway || has_sibling(".jsonc") ||
                                     find_misnamed_config(files, name) || modular.passes(name)
                               : name.ends_with(".jsonc") && !has_sibling(".dmm") &&
                                     looks_like_a_config(files, name)) {
      found.push_back(name);
    }
  }

  std::set<std::string> pools = find_pools(files, found, wants_all);
  for (const std::string& name : found) {
    if (wants_all && name.ends_with(".dmm") && modular.passes(name))
      pools.merge(modules_of(files, name, options));
  }
  std::erase_if(found, [&](const std::string& name) {
    return pools.contains(files.absolute(name)) || exclusions.has(name);
  });
  return found;
}

}  // namespace mapgraft
