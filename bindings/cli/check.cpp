// mapgraft check, level check and board check
#include "io.hpp"
#include "library.hpp"
#include "many_maps.hpp"
#include "options.hpp"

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
    if (arguments_.format != "json") return print(result.text());
    for (const Json& item : report.at("checked")) checked_.push_back(item);
    for (const Json& item : report.at("notes")) notes_.push_back(item);
    for (const Json& item : report.at("findings")) findings_.push_back(item);
  }

  int finish() const {
    if (arguments_.format == "json") {
      const Json all = {{"format", 1},       {"checked", checked_},   {"notes", notes_},
                        {"faults", faults_}, {"warnings", warnings_}, {"findings", findings_}};
      print(all.dump() + "\n");
    }
    return faults_ > 0 || (arguments_.strict && warnings_ > 0) ? faulty_input : success;
  }

 private:
  const Arguments& arguments_;
  uint64_t faults_ = 0;
  uint64_t warnings_ = 0;
  std::vector<Json> checked_;
  std::vector<Json> notes_;
  std::vector<Json> findings_;
};

}  // namespace

int check(const Arguments& arguments) {
  Json given = check_options(arguments);
  given["all"] = arguments.all;
  given["format"] = or_null(arguments.format);
  const std::string options = to_text(given);
  Tally tally(arguments);
  const Expansion expansion = expand_folders(arguments);
  const Owned<mapgraft_cache> cache = own(mapgraft_cache_new(), mapgraft_cache_free);
  for_each_in_order(
      arguments, expansion.files,
      [&](const std::string& path) {
        return Result(mapgraft_check_with(cache.get(), nullptr, path.c_str(), options.c_str()));
      },
      [&](Result result) { tally.add(std::move(result)); });
  const int status = tally.finish();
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
