// mapgraft check, level check and board check
#include <set>

#include "io.hpp"
#include "library.hpp"
#include "many_maps.hpp"
#include "options.hpp"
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

// A baseline may replace an older one, but no other file.
void require_may_be_baseline(const std::string& target) {
  require_not_source(target, "a baseline");
  if (target == "-" || !exists(target)) return;
  const std::string old = read_input(target);
  if (old.empty() || old.substr(0, 64).find("\"baseline\"") != std::string::npos) return;
  throw Failure(target + ": this is not a baseline, so it is not overwritten", wrong_call);
}

}  // namespace

int check(const Arguments& arguments) {
  const std::string& new_baseline = arguments.write_baseline;
  if (!new_baseline.empty()) require_may_be_baseline(new_baseline);
  const Expansion expansion = expand_folders(arguments);
  Json given = check_options(arguments);
  given["all"] = arguments.all;
  given["format"] = or_null(arguments.format);
  given["one_of_many"] = expansion.files.size() > 1;
  given["baseline"] = or_null(arguments.baseline);
  given["new_baseline"] = or_null(new_baseline);
  const std::string options = to_text(given);
  Tally tally(arguments);
  const Owned<mapgraft_cache> cache = own(mapgraft_cache_new(), mapgraft_cache_free);
  for_each_in_order(
      arguments, expansion.files,
      [&](const std::string& path) {
        const ProgressDisplay progress(arguments, path);
        return Result(mapgraft_check_with(cache.get(), nullptr, path.c_str(), options.c_str()));
      },
      [&](Result result) { tally.add(std::move(result)); });
  const int status = tally.finish();
  if (!new_baseline.empty()) {
    write_output(new_baseline, tally.baseline(), expansion.files);
    say("wrote the baseline " + new_baseline);
  }
  return arguments.strict && expansion.has_warned ? faulty_input : status;
}

int level_check(const Arguments& arguments) {
  const std::string options = to_text({{"format", or_null(arguments.format)}});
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
                                       {"with", more.empty() ? Json() : Json(more)}});
  Tally tally(arguments);
  tally.add(Result(mapgraft_board_check(nullptr, arguments.paths[0].c_str(), options.c_str())));
  return tally.finish();
}

}  // namespace cli
