// mapgraft diff
#include <fmt/format.h>

#include "git.hpp"
#include "io.hpp"
#include "options.hpp"
#include "screen.hpp"

namespace cli {
namespace {

Result compare(const Arguments& arguments, Json options) {
  const std::vector<std::string>& paths = arguments.paths;
  const ProgressDisplay progress(arguments, paths.back());
  if (arguments.base.empty()) {
    if (paths.size() != 2)
      throw Failure("give OLD and NEW, or --base REV and the paths to compare", wrong_call);
    return Result(mapgraft_diff(nullptr, paths[0].c_str(), nullptr, paths[1].c_str(),
                                to_text(options).c_str()));
  }
  const OlderCheckout older = checkout_at(arguments.base, paths);
  options["paths"] = older.paths;
  return Result(mapgraft_diff(older.files.get(), older.top.c_str(), nullptr, older.top.c_str(),
                              to_text(options).c_str()));
}

// The text is written last, so that it never links to a picture that is not there.
std::string write_folder(const std::string& folder, Result& result) {
  make_folder(folder);
  const auto inside = [&](const std::string& name) {
    return utf8_of(path_of(folder) / path_of(name));
  };
  size_t count = 0;
  for (const Json& name : result.report().at("pictures"))
    write_output(inside(name.get<std::string>()), result.picture(count++), {});
  write_output(inside("diff.md"), result.text(), {});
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
  const std::string summary = has_folder
                                  ? fmt::format("{} change{} -> {}\n", count, count == 1 ? "" : "s",
                                                write_folder(arguments.output, result))
                                  : std::string(result.text());
  print(arguments.format == "json" ? result.report_text() : summary);
  return success;
}

}  // namespace cli
