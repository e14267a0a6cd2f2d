// mapgraft run --cover
#include <fmt/format.h>

#include <map>
#include <set>

#include "io.hpp"
#include "library.hpp"
#include "many_maps.hpp"
#include "options.hpp"

namespace cli {
namespace {

std::string stem_of(const std::string& map) { return utf8_of(path_of(map).stem()); }

// Without its extension.
std::string roll_path(const Arguments& arguments, const std::string& map, size_t number) {
  return utf8_of(path_of(arguments.cover) /
                 path_of(fmt::format("{}.cover-{:02}", stem_of(map), number)));
}

void require_distinct_names(const std::vector<std::string>& maps) {
  std::map<std::string, std::string> by_stem;
  for (const std::string& map : maps) {
    const auto [first, is_first] = by_stem.emplace(stem_of(map), map);
    if (is_first) continue;
    throw Failure(
        fmt::format(
            "the rolls of {} and {} would have the same names; cover each in a folder of its own",
            first->second, map),
        wrong_call);
  }
}

// An earlier cover may have needed more rolls, and a CI step would take those for this one's.
void remove_rolls_from(const Arguments& arguments, const std::string& map, size_t number) {
  for (std::string path; exists((path = roll_path(arguments, map, number)) + ".json"); ++number) {
    const Json report = Json::parse(read_input(path + ".json"), nullptr, false);
    if (!report.is_object() || !report.contains("choices")) return;
    std::filesystem::remove(path_of(path + ".dmm"));
    std::filesystem::remove(path_of(path + ".json"));
  }
}

void cover_one(const Arguments& arguments, const std::string& map) {
  Result found(mapgraft_cover(nullptr, map.c_str(), to_text(run_options(arguments)).c_str()));
  std::set<std::string> said;
  const auto say_warnings = [&](Result& result) {
    for (const std::string& warning : result.warnings()) {
      if (said.insert(warning).second) say(warning);
    }
  };
  say_warnings(found);
  make_folder(arguments.cover);

  std::string summary(found.text());
  size_t number = 1;
  for (const Json& report : found.report().at("rolls")) {
    Result roll(mapgraft_run(
        map.c_str(), to_text({{"replay", report}, {"root", or_null(arguments.root)}}).c_str()));
    say_warnings(roll);
    const std::string path = roll_path(arguments, map, number++);
    const std::vector<std::string> inputs = roll.inputs(map);
    write_output(path + ".dmm", roll.text(), inputs);
    write_output(path + ".json", roll.report_text(), inputs);
    summary += fmt::format("  -> {}.dmm\n", path);
  }
  remove_rolls_from(arguments, map, number);
  print(arguments.quiet ? "" : summary);
}

}  // namespace

int cover(const Arguments& arguments) {
  const std::vector<std::string> maps = maps_to_roll(arguments);
  require_distinct_names(maps);
  int status = success;
  for (size_t i = 0; i < maps.size(); ++i) {
    show_progress(arguments, i, maps);
    try {
      cover_one(arguments, maps[i]);
    } catch (const Failure& failure) {
      say(failure.what());
      status = std::max(status, failure.status);
    }
  }
  return status;
}

}  // namespace cli
