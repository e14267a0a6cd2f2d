// mapgraft diff
#include <fmt/format.h>

#include "git.hpp"
#include "io.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "screen.hpp"

namespace cli {
namespace {

Result compare(const Arguments& arguments, Json options) {
  const std::vector<std::string> paths = arguments.paths_or_here();
  const ProgressDisplay progress(arguments, paths.back());
  if (arguments.base.empty()) {
    if (paths.size() != 2)
      throw Failure("give OLD and NEW, or --base REV and the paths to compare", wrong_call);
    return Result(mapgraft_diff(nullptr, paths[0].c_str(), nullptr, paths[1].c_str(),
                                to_text(options).c_str()));
  }
  const OlderCheckout older = checkout_at(arguments.base, paths);
  options["paths"] = older.paths;
  options["left_out"] = older.left_out;
  return Result(mapgraft_diff(older.files.get(), older.top.c_str(), nullptr, older.top.c_str(),
                              to_text(options).c_str()));
}

std::string write_folder(const std::string& folder, Result& result) {
  require_own_folder(folder);
  Outputs outputs;
  const auto inside = [&](const std::string& name) {
    return utf8_of(path_of(folder) / path_of(name));
  };
  size_t count = 0;
  for (const Json& name : result.report().at("pictures"))
    outputs.add(inside(name.get<std::string>()), result.picture(count++), Naming::by_command);
  outputs.add(inside("diff.md"), result.text(), Naming::by_command);
  outputs.save();
  // An earlier diff may have had more pictures, and a CI step would take those for this one's.
  while (std::filesystem::remove(path_of(inside(fmt::format("change-{:03}.png", count + 1)))))
    ++count;
  return inside("diff.md");
}

}  // namespace

int diff(const Arguments& arguments) {
  const bool has_folder = !arguments.output.empty() && arguments.output != "-";
  Json options = picture_options(arguments);
  options["pictures"] = has_folder;
  Result result = compare(arguments, std::move(options));
  for (const std::string& warning : result.warnings()) say(warning);
  const size_t count = result.report().at("changes").size();
  const size_t left_out = result.report().at("not_compared").size();
  const std::string summary =
      has_folder ? fmt::format("{} change{}{} -> {}\n", count, count == 1 ? "" : "s",
                               left_out == 0 ? "" : fmt::format(", {} not compared", left_out),
                               printable(write_folder(arguments.output, result)))
                 : std::string(result.text());
  print(arguments.format == "json" ? result.report_text() : summary);
  return success;
}

}  // namespace cli
