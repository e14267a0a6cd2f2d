#include <algorithm>
#include <set>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/rooted_files.hpp"
#include "base/text.hpp"
#include "level/level.hpp"
#include "tools/check/check.hpp"

namespace mapgraft {
namespace {

// Returns the path of the next level, or "".
std::string check_level(const Files& files, const std::set<std::string>& chain,
                        CheckResult& result) {
  const Source source = Source::read(files, result.path);
  const Level level = read_level(source);
  const auto place_of = [&](std::string_view text) {
    return source.locate(contains(source.text(), text) ? source.text().find(text) : 0);
  };
  if (std::ranges::none_of(level.cubes,
                           [](const auto& cube) { return cube.second == exit_cube; })) {
    result.add_fault("no-exit", {"exit", place_of("-LEVEL"), "this level has no exit cube, X"});
  }
  if (const CubeKind kind = level.at(level.origin.cell()); kind != no_cube) {
    result.add_fault("origin-in-cube", {"origin", place_of("\"origin\""),
                                        fmt::format("the origin, {}, is inside a cube, {}",
                                                    level.origin.text(), kind_text(kind)),
                                        level.origin.cell(), false});
  }
  if (!level.next_level) return "";
  const std::string name = path::with_slashes(*level.next_level);
  std::string next = path::normal(
      path::join(path::folder_of(result.path), name.ends_with(".lvl") ? name : name + ".lvl"));
  if (files.kind(next) == FileKind::missing) {
    result.add_fault("next-level-missing",
                     {name, place_of("\"next_level\""),
                      fmt::format("the next level, {}, does not exist", next)});
    return "";
  }
  if (chain.contains(files.real(next))) {
    result.add_warning(
        "level-loop",
        {name, place_of("\"next_level\""),
         fmt::format("the chain of levels loops back to {}, so it never ends", next)});
  }
  return next;
}

}  // namespace

std::vector<CheckResult> check_levels(const Files& all_files, const std::string& path,
                                      const std::string& root) {
  const RootedFiles files(all_files, permission_for(all_files, {path}, root));
  Warnings left_out;
  std::vector<std::string> starts = {path};
  if (files.kind(path) == FileKind::folder) {
    starts = files_under(files, path, left_out);
    std::erase_if(starts,
                  [](const std::string& name) { return !path::has_extension(name, ".lvl"); });
    if (starts.empty())
      throw Error(ErrorCode::file, {path}, "there is no .lvl file under this folder");
  }
  std::vector<CheckResult> results;
  add_left_out(left_out, results);
  std::set<std::string> seen;
  for (std::string level : starts) {
    for (std::set<std::string> chain; !level.empty() && seen.insert(files.real(level)).second;) {
      chain.insert(files.real(level));
      CheckResult& result = results.emplace_back(CheckResult{std::exchange(level, "")});
      try {
        level = check_level(files, chain, result);
      } catch (const Error& error) {
        result.add(Finding::of(error));
      }
    }
  }
  return results;
}

}  // namespace mapgraft
