// mapgraft check, level check and board check

#include "git.hpp"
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
    handles_.push_back(result.get());
    results_.push_back(std::move(result));
  }

  int finish() const {
    const std::string options = to_text({{"format", or_null(arguments_.format)}});
    const Result all(mapgraft_checks_merge_with(handles_.data(), handles_.size(), options.c_str()));
    print(arguments_.format == "json"     ? all.report_text()
          : arguments_.format == "github" ? std::string(all.text())
                                          : with_colour(all.text()));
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

Json check_options(const Arguments& arguments) {
  Json options = run_options(arguments);
  options["all"] = arguments.all;
  options["baseline"] =
      arguments.baseline.empty() ? Json(arguments.finds_baseline) : Json(arguments.baseline);
  return options;
}

int check_change(const Arguments& arguments) {
  if (!arguments.write_baseline.empty())
    throw Failure("--write-baseline needs a whole check, so leave out --base", wrong_call);
  const std::vector<std::string> paths = arguments.paths_or_here();
  Json options = check_options(arguments);
  // The code is read while git works. If that fails, the check will say why.
  const Owned<mapgraft_cache> cache = own(mapgraft_cache_new(), mapgraft_cache_free);
  const auto loading = std::async([&, text = to_text(options)] {
    return mapgraft_cache_load(cache.get(), nullptr, paths[0].c_str(), text.c_str());
  });
  const OlderCheckout older = checkout_at(arguments.base, paths);
  options["paths"] = older.paths;
  options["left_out"] = older.left_out;
  Tally tally(arguments);
  {
    const ProgressDisplay progress(arguments, paths.back());
    tally.add(Result(mapgraft_check_change(cache.get(), older.files.get(), older.top.c_str(),
                                           nullptr, older.top.c_str(), to_text(options).c_str())));
  }
  return tally.finish();
}

}  // namespace

int check(const Arguments& arguments) {
  if (!arguments.base.empty()) return check_change(arguments);
  if (arguments.paths.empty()) {
    Arguments everything = arguments;
    everything.paths = {"."};
    everything.all = everything.finds_baseline = true;
    return check(everything);
  }
  const std::string& new_baseline = arguments.write_baseline;
  if (!new_baseline.empty()) require_same_kind(new_baseline, "a baseline", "baseline");
  const Expansion expansion = expand_folders(arguments, EmptyFolders::keep);
  Json given = check_options(arguments);
  given["one_of_many"] = expansion.files.size() > 1;

  Tally tally(arguments);
  const Owned<mapgraft_cache> cache = own(mapgraft_cache_new(), mapgraft_cache_free);
  Arguments unlisted = arguments;  // a line for each map would bury the findings
  unlisted.quiet = true;
  for_each_in_order(
      unlisted, expansion.files,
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
