// mapgraft check, level check and board check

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
    if (arguments_.format == "github") {
      print(result.text());
    } else if (arguments_.format != "json") {
      print(with_colour(result.text()));
    }
    handles_.push_back(result.get());
    results_.push_back(std::move(result));
  }

  int finish() const {
    if (arguments_.format == "json")
      print(Result(mapgraft_checks_merge(handles_.data(), handles_.size())).report_text());
    const bool are_accepted = !arguments_.write_baseline.empty();
    const bool has_findings = errors_ > 0 || (arguments_.strict && warnings_ > 0);
    return faults_ > 0 || (has_findings && !are_accepted) ? faulty_input : success;
  }

  Result baseline(const std::string& path) const {
    return Result(
        mapgraft_checks_baseline(handles_.data(), handles_.size(), nullptr, path.c_str()));
  }

 private:
  const Arguments& arguments_;
  uint64_t faults_ = 0;
  uint64_t errors_ = 0;
  uint64_t warnings_ = 0;
  std::vector<Result> results_;
  std::vector<const mapgraft_result*> handles_;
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
    write_output(new_baseline, tally.baseline(new_baseline).text(), expansion.files);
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
