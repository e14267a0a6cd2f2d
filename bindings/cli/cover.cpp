// mapgraft run --cover
#include <fmt/format.h>

#include <map>
#include <set>

#include "io.hpp"
#include "library.hpp"
#include "many_maps.hpp"
#include "options.hpp"
#include "outputs.hpp"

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

void cover_one(const Arguments& arguments, const Expansion& maps, const std::string& map) {
  Json options = run_options(arguments);
  Result found(mapgraft_cover(nullptr, map.c_str(), maps.options_for(map, options).c_str()));
  std::set<std::string> said;
  const auto say_warnings = [&](Result& result) {
    for (const std::string& warning : result.warnings()) {
      if (said.insert(warning).second) say(warning);
    }
  };
  say_warnings(found);
  require_own_folder(arguments.cover);
  Outputs outputs;

  std::string summary(found.text());
  size_t number = 1;
  for (const Json& report : found.report().at("rolls")) {
    options.update({{"replay", report}, {"seed", nullptr}, {"values", nullptr}});
    Result roll(mapgraft_run(map.c_str(), maps.options_for(map, options).c_str()));
    say_warnings(roll);
    const std::string path = roll_path(arguments, map, number++);
    outputs.add_inputs(roll.inputs(map));
    outputs.add(path + ".dmm", roll.text(), Naming::by_command);
    outputs.add(path + ".json", roll.report_text(), Naming::by_command);
    summary += fmt::format("  -> {}.dmm\n", printable(path));
  }
  outputs.save();
  remove_rolls_from(arguments, map, number);
  print(arguments.quiet ? "" : summary);
}

}  // namespace

int cover(const Arguments& arguments) {
  const Expansion expansion = maps_to_roll(arguments);
  const std::vector<std::string>& maps = expansion.files;
  require_distinct_names(maps);
  int status = success;
  for (size_t i = 0; i < maps.size(); ++i) {
    show_progress(arguments, i, maps);
    try {
      cover_one(arguments, expansion, maps[i]);
    } catch (const Failure& failure) {
      say(failure.what());
      status = std::max(status, failure.status);
    }
  }
  return status;
}

}  // namespace cli
