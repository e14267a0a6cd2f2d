#include "tools/edit/pool_patterns.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/source.hpp"
#include "base/text.hpp"

namespace mapgraft {

namespace {

void collect_patterns(const Json& json, bool is_in_pool, std::vector<const Json*>& found) {
  is_in_pool = is_in_pool || json.key == "submaps_dmm";
  if (is_in_pool && json.is(Json::Kind::text) && contains(json.text, "*")) found.push_back(&json);
  for (const Json& item : json.items) collect_patterns(item, is_in_pool, found);
}

bool fits(const std::string& pattern, const std::string& path) {
  return std::ranges::equal(split(pattern, '/'), split(path, '/'), matches);
}

}  // namespace

PoolPatterns::PoolPatterns(const Files& files, const std::string& folder, const std::string& config)
    : files_(files) {
  Warnings unused;
  for (const std::string& file :
       files_under(files, find_game_folder(files, folder).value_or(folder), unused)) {
    if (path::has_extension(file, ".jsonc")) add_config(file, std::string(path::folder_of(file)));
  }
  add_config(config, folder);
}

void PoolPatterns::add_config(const std::string& config, const std::string& folder) {
  try {
    const Json json = read_jsonc(Source::read(files_, config));
    std::vector<const Json*> found;
    collect_patterns(json, false, found);
    for (const Json* it : found)
      patterns_.push_back(
          {path::with_slashes(it->text), files_.absolute(folder), {config, it->line, it->column}});
  } catch (const Error&) {
    return;  // a config that cannot be read has no pool
  }
}

std::optional<Location> PoolPatterns::find(const std::string& path) const {
  const std::string wanted = lower_case(files_.absolute(path));
  for (const Pattern& pattern : patterns_) {
    // A pattern that finds nothing in its own folder is tried from those above.
    const auto takes_it = [&](const std::string& folder) {
      return fits(lower_case(path::normal(path::join(folder, pattern.text))), wanted);
    };
    if (find_folder_above(files_, pattern.folder, takes_it)) return pattern.where;
  }
  return std::nullopt;
}

}  // namespace mapgraft
