// mapgraft check, level check and board check
#include <algorithm>
#include <set>

#include "io.hpp"
#include "library.hpp"
#include "many_maps.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "screen.hpp"

namespace cli {
namespace {

// Prints the results of several checks as one.
class Tally {
 public:
  explicit Tally(const Arguments& arguments) : arguments_(arguments) {}

  void add(Result result) {
    const Json& report = result.report();
    faults_ += report.at("faults").get<uint64_t>();
    warnings_ += report.at("warnings").get<uint64_t>();
    errors_ += report.at("errors").get<uint64_t>();
    if (report.contains("baseline")) {
      for (const Json& item : report.at("baseline").at("findings")) baseline_.insert(item.dump());
    }
    if (arguments_.format == "github") return print(result.text());
    if (arguments_.format != "json") return print(with_colour(result.text()));
    for (const Json& item : report.at("checked")) checked_.push_back(item);
    for (const Json& item : report.at("notes")) notes_.push_back(item);
    for (const Json& item : report.at("findings")) findings_.push_back(item);
  }

  int finish() const {
    if (arguments_.format == "json") {
      const Json all = {{"format", 1},          {"checked", checked_}, {"notes", notes_},
                        {"faults", faults_},    {"errors", errors_},   {"warnings", warnings_},
                        {"findings", findings_}};
      print(all.dump() + "\n");
    }
    const bool are_accepted = !arguments_.write_baseline.empty();
    const bool has_findings = errors_ > 0 || (arguments_.strict && warnings_ > 0);
    return faults_ > 0 || (has_findings && !are_accepted) ? faulty_input : success;
  }

  // Adds what an earlier baseline has of the maps that still exist, and were not checked.
  void keep_other_maps(const std::string& path, const std::vector<std::string>& checked) {
    if (path == "-" || !std::filesystem::is_regular_file(path_of(path))) return;
    const Json old =
        Json::parse(Result(mapgraft_read(nullptr, path.c_str())).text(), nullptr, false, true);
    if (!old.contains("findings"))
      return say(path + " could not be read, so nothing of it is kept");
    for (const Json& entry : old.at("findings")) {
      if (!entry.contains("map") || !entry.at("map").is_string()) continue;
      const std::string map =
          utf8_of(path_of(path).parent_path() / path_of(entry.at("map").get<std::string>()));
      const auto is_it = [&](const std::string& file) { return is_same_file(file, map); };
      if (exists(map) && std::ranges::none_of(checked, is_it)) baseline_.insert(entry.dump());
    }
  }

  // A line for each entry, in order, so that it gives short diffs.
  std::string baseline() const {
    std::string text = "{\"baseline\": 1, \"findings\": [";
    for (const std::string& entry : baseline_) text += (text.back() == '[' ? "\n" : ",\n") + entry;
    return text + "\n]}\n";
  }

 private:
  const Arguments& arguments_;
  uint64_t faults_ = 0;
  uint64_t errors_ = 0;
  uint64_t warnings_ = 0;
  std::set<std::string> baseline_;
  std::vector<Json> checked_;
  std::vector<Json> notes_;
  std::vector<Json> findings_;
};

}  // namespace

int check(const Arguments& arguments) {
  const std::string& new_baseline = arguments.write_baseline;
  if (!new_baseline.empty()) require_same_kind(new_baseline, "a baseline", "baseline");
  const Expansion expansion = expand_folders(arguments);
  Json given = run_options(arguments);
  given["all"] = arguments.all;
  given["format"] = or_null(arguments.format);
  given["one_of_many"] = expansion.files.size() > 1;
  given["baseline"] = or_null(arguments.baseline);
  given["new_baseline"] = or_null(new_baseline);

  Tally tally(arguments);
  const Owned<mapgraft_cache> cache = own(mapgraft_cache_new(), mapgraft_cache_free);
  for_each_in_order(
      arguments, expansion.files,
      [&](const std::string& path) {
        const ProgressDisplay progress(arguments, path);
        return Result(mapgraft_check_with(cache.get(), nullptr, path.c_str(),
                                          expansion.options_for(path, given).c_str()));
      },
      [&](Result result) { tally.add(std::move(result)); });
  const int status = tally.finish();
  // A map with a fault would lose the warnings that it has in the baseline.
  if (!new_baseline.empty() && (status != success || expansion.has_warned)) {
    say(new_baseline + " is left as it was, since not everything could be checked");
    return faulty_input;
  }
  if (!new_baseline.empty()) {
    tally.keep_other_maps(new_baseline, expansion.files);
    write_output(new_baseline, tally.baseline(), expansion.files);
    say("wrote the baseline " + new_baseline);
  }
  return arguments.strict && expansion.has_warned ? faulty_input : status;
}

int level_check(const Arguments& arguments) {
  const std::string options =
      to_text({{"format", or_null(arguments.format)}, {"root", or_null(arguments.root)}});
  Tally tally(arguments);
  for (const std::string& path : arguments.paths) {
    tally.add(Result(mapgraft_level_check(nullptr, path.c_str(), options.c_str())));
  }
  return tally.finish();
}

int board_check(const Arguments& arguments) {
  const std::vector<std::string> more(arguments.paths.begin() + 1, arguments.paths.end());
  const std::string options = to_text({{"format", or_null(arguments.format)},
                                       {"vocabulary", or_null(arguments.vocabulary)},
                                       {"root", or_null(arguments.root)},
                                       {"with", more.empty() ? Json() : Json(more)}});
  Tally tally(arguments);
  tally.add(Result(mapgraft_board_check(nullptr, arguments.paths[0].c_str(), options.c_str())));
  return tally.finish();
}

}  // namespace cli
