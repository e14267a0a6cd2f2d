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

std::string write_page(const std::string& file, Result& result) {
  require_own_folder(file);
  write_output(file, result.text(), {});
  return file;
}

}  // namespace

int diff(const Arguments& arguments) {
  const bool has_target = !arguments.output.empty() && arguments.output != "-";
  const bool is_page = extension_of(arguments.output) == ".html";
  if (extension_of(arguments.output) == ".png" || extension_of(arguments.output) == ".svg")
    throw Failure("a diff has many pictures: give -o a folder, or a name that ends in .html",
                  wrong_call);
  Json options = picture_options(arguments);
  options["pictures"] = has_target;
  if (is_page) options["format"] = "html";
  Result result = compare(arguments, std::move(options));
  result.read_report_without("atoms");
  for (const std::string& warning : result.warnings()) say(warning);
  const Json& report = result.report();
  const std::string written = !has_target ? ""
                              : is_page   ? write_page(arguments.output, result)
                                          : write_folder(arguments.output, result);
  if (arguments.format == "json") {
    print(result.report_text());
  } else if (arguments.format == "markdown" || !has_target) {
    print(is_page ? report.at("markdown").get<std::string>() : std::string(result.text()));
  } else {
    const size_t count = report.at("changes").size();
    const size_t left_out = report.at("not_compared").size();
    print(fmt::format("{} change{}{} -> {}\n", count, count == 1 ? "" : "s",
                      left_out == 0 ? "" : fmt::format(", {} not compared", left_out),
                      printable(written)));
  }
  return success;
}

}  // namespace cli
