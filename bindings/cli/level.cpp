// mapgraft level cells, convert and edit
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "io.hpp"
#include "level_screen.hpp"
#include "library.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

std::optional<std::string> bytes_if_present(const std::string& path) {
  if (is_absent(path)) return std::nullopt;
  return std::string(Result(mapgraft_read(nullptr, path.c_str())).text());
}

// The script runs whole before anything is written, so one that fails leaves the file as it was.
void run_script(mapgraft_level* level, const std::string& path, const std::string& script,
                const std::optional<std::string>& before) {
  std::string text = read_input(script);
  if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
  std::istringstream lines(text);
  std::optional<std::string> saved;
  uint64_t revision = 0;
  uint64_t saved_revision = 0;
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    line.erase(line.find_last_not_of(" \t\r") + 1).erase(0, line.find_first_not_of(" \t"));
    if (line.empty() || line[0] == '#') continue;
    if (line == "discard") revision = saved_revision;
    if (line == "quit" || line == "discard") break;
    try {
      if (line == "save") {
        saved = Result(mapgraft_level_write(level)).text();
        saved_revision = revision;
        continue;
      }
      Result result(mapgraft_level_edit(level, line.c_str()));
      revision = result.report().at("revision").get<uint64_t>();
      print(fmt::format("{}\n", result.text()));
    } catch (const Failure& failure) {
      throw Failure(fmt::format("{}:{}: {}\n  {} is as it was",
                                script == "-" ? "standard input" : script, number, failure.what(),
                                path));
    }
  }
  if (revision != saved_revision) saved = Result(mapgraft_level_write(level)).text();
  if (!saved) return;
  if (bytes_if_present(path) != before)
    throw Failure(path +
                  ": something else has changed this file since it was read\n  nothing was saved");
  write_output(path, *saved, {script});
  print(fmt::format("saved {}\n", printable(path)));
}

}  // namespace

int level_cells(const Arguments& arguments) {
  print(
      Result(
          mapgraft_level_cells(
              own(mapgraft_level_open(nullptr, arguments.path.c_str()), mapgraft_level_free).get()))
          .text());
  return success;
}

int level_convert(const Arguments& arguments) {
  const bool gives_map = extension_of(arguments.path) == ".lvl";
  require_not_source(arguments.output, gives_map ? "a map" : "a level",
                     gives_map ? ".dmm" : ".lvl");
  Result result(mapgraft_level_convert(nullptr, arguments.path.c_str(),
                                       to_text({{"legend", or_null(arguments.legend)}}).c_str()));
  for (const std::string& warning : result.warnings()) say(warning);
  write_output(arguments.output, result.text(), {arguments.path, arguments.legend});
  return success;
}

int level_edit(const Arguments& arguments) {
  const std::optional<std::string> before = bytes_if_present(arguments.path);
  const Owned<mapgraft_level> level =
      own(!before ? mapgraft_level_new() : mapgraft_level_open(nullptr, arguments.path.c_str()),
          mapgraft_level_free);
  if (arguments.script.empty() && Terminal::is_present()) {
    return edit_on_screen(level.get(), arguments.path, arguments.qwerty);
  }
  run_script(level.get(), arguments.path, arguments.script.empty() ? "-" : arguments.script,
             before);
  return success;
}

}  // namespace cli
