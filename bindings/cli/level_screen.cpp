#include "level_screen.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <set>

#include "io.hpp"
#include "library.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using Cell = std::array<int, 3>;

struct Hangup {};

Cell cell_of(const Json& point) {
  const auto part = [&](size_t axis) {
    return static_cast<int>(std::lround(point.at(axis).get<double>()));
  };
  return {part(0), part(1), part(2)};
}

class Screen {
 public:
  Screen(mapgraft_level* level, const std::string& path, bool qwerty)
      : level_(level), path_(path), moves_(qwerty ? "wasdqz" : "zqsdaw") {}

  void run() {
    command("position");
    for (;;) {
      const std::string key = ask(message_);
      if (key == "escape" || key == "\x03" || key == "\x11") {
        if (may_quit()) return;
      } else if (!key.empty() && !press(key)) {
        return;
      }
    }
  }

 private:
  // False to quit.
  bool press(const std::string& key) {
    constexpr std::array<std::string_view, 6> steps = {"0 -1 0", "-1 0 0", "0 1 0",
                                                       "1 0 0",  "0 0 1",  "0 0 -1"};
    const std::map<std::string, std::string> looks = {{"up", "-y"},      {"down", "+y"},
                                                      {"left", "-x"},    {"right", "+x"},
                                                      {"page-up", "+z"}, {"page-down", "-z"}};
    const std::map<std::string, std::string> edits = {
        {"r", "reset"}, {"p", "position"},    {"l", "light"},
        {"u", "undo"},  {"y", "redo"},        {"enter", "copy"},
        {" ", "copy"},  {"delete", "delete"}, {"backspace", "delete"}};
    if (const size_t move = key.size() == 1 ? moves_.find(key) : std::string::npos;
        move != std::string::npos) {
      command(fmt::format("move {}", steps.at(move)));
      if (!pinned_.empty() &&
          fmt::format("{} {} {}", camera_[0], camera_[1], camera_[2]) != pinned_) {
        command("look " + pinned_);
      }
    } else if (looks.contains(key)) {
      pinned_.clear();
      command("look " + looks.at(key));
    } else if (edits.contains(key)) {
      command(edits.at(key));
    } else if (key.size() == 1 && key[0] >= '1' && key[0] <= '9') {
      command("copy " + key);
    } else if (key == "x" || key == "X") {
      command((key == "x" ? "rectangle " : "room ") + pinned_);
    } else if (key == "m") {
      pinned_ = pinned_.empty() && aim_
                    ? fmt::format("{} {} {}", (*aim_)[0], (*aim_)[1], (*aim_)[2])
                    : "";
      message_ = pinned_.empty() ? "no cube is pinned" : "pinned the cube at " + pinned_;
    } else if (key == "c") {
      if (const std::string kind = ask("type the cube's character: # = D M L X ...");
          kind.size() == 1) {
        command("place " + kind);
      }
    } else if (key == "f11" || key == "\x13") {
      save();
    } else if (key == ":") {
      return type_command();
    }
    return true;
  }

  bool type_command() {
    std::string line;
    for (std::string key = ask(":"); key != "enter"; key = ask(":" + line)) {
      if (key == "escape" || key == "\x03") return true;
      if (key == "backspace" && !line.empty()) line.pop_back();
      if (key.size() == 1 && static_cast<unsigned char>(key[0]) >= ' ') line += key;
    }
    if (line == "quit") return !may_quit();
    if (line == "save") {
      save();
    } else if (!line.empty()) {
      command(line);
    }
    return true;
  }

  bool may_quit() {
    while (unsaved_) {
      const std::string key = ask("save before leaving? y: save, n: discard, Esc: go back");
      if (key == "y") return save();
      if (key == "n") return true;
      if (key == "escape" || key == "\x03") return false;
    }
    return true;
  }

  std::filesystem::file_time_type time_on_disk() const {
    std::error_code ignored;
    return std::filesystem::last_write_time(path_of(path_), ignored);
  }

  bool may_overwrite() {
    while (time_on_disk() != known_time_) {
      const std::string key = ask("the file has changed on disk. y: overwrite it, n: go back");
      if (key == "y") return true;
      if (key == "n" || key == "escape" || key == "\x03") return false;
    }
    return true;
  }

  bool save() {
    message_ = "not saved";
    if (!may_overwrite()) return false;
    const bool saved = mapgraft_level_save(level_, path_.c_str()) == 0;
    message_ = saved ? "saved " + path_ : mapgraft_last_error();
    if (saved) known_time_ = time_on_disk();
    if (saved && mapgraft_level_cube(level_, camera_[0], camera_[1], camera_[2]) > 0) {
      message_ = "saved, but the camera, where the player starts, is inside a cube";
    }
    unsaved_ = unsaved_ && !saved;
    return saved;
  }

  void command(const std::string& line) {
    try {
      Result result(mapgraft_level_edit(level_, line.c_str()));
      message_ = result.text();
      const Json& state = result.report();
      unsaved_ = state.at("unsaved");
      cubes_ = state.at("cubes");
      camera_ = cell_of(state.at("camera"));
      aim_ = state.at("aim").is_null() ? std::nullopt
                                       : std::optional(cell_of(state.at("aim").at("cube")));
      const double east = state.at("gaze").at(0);
      const double south = state.at("gaze").at(1);
      arrow_ = east == 0 && south == 0              ? '@'
               : std::fabs(east) > std::fabs(south) ? (east > 0 ? '>' : '<')
                                                    : (south > 0 ? 'v' : '^');
      lights_.clear();
      for (const Json& light : state.at("pointlights")) lights_.insert(cell_of(light));
    } catch (const Failure& failure) {
      message_ = failure.what();
    }
  }

  std::string cell_text(const Cell& at) const {
    const auto cube = [&](int z) { return mapgraft_level_cube(level_, at[0], at[1], z); };
    const auto glyph = [](int32_t kind) { return kind < 0x7F ? static_cast<char>(kind) : '?'; };
    const int32_t here = cube(at[2]);
    if (at == camera_) {
      return fmt::format("\x1b[1;7m{}\x1b[m{}", arrow_, here > 0 ? glyph(here) : ' ');
    }
    if (at == aim_) return fmt::format("\x1b[1;4m{}\x1b[m!", glyph(here));
    if (here > 0) return {glyph(here), ' '};
    return lights_.contains(at) ? "* " : cube(at[2] - 1) > 0 ? ". " : "  ";
  }

  // Draws the camera's slice with a line under it, and waits for a key.
  std::string ask(const std::string& line) const {
    const auto [columns, rows] = Terminal::size();
    const auto fitted = [width = static_cast<size_t>(columns)](std::string text) {
      std::replace(text.begin(), text.end(), '\n', ' ');
      return text.substr(0, width - 1) + "\x1b[K";
    };
    const std::string aim =
        aim_ ? fmt::format("{} {} {}", (*aim_)[0], (*aim_)[1], (*aim_)[2]) : "nothing";
    std::string screen =
        "\x1b[H" +
        fitted(fmt::format("{}{}  {} cubes  camera {} {} {}  looking at {}",
                           utf8_of(path_of(path_).filename()), unsaved_ ? " (unsaved)" : "", cubes_,
                           camera_[0], camera_[1], camera_[2], aim));
    const int across = std::max(columns / 2 - 1, 1);
    const int down = std::max(rows - 5, 1);
    for (int y = 0; y < down; ++y) {
      screen += "\r\n";
      for (int x = 0; x < across; ++x) {
        screen += cell_text({camera_[0] + x - across / 2, camera_[1] + y - down / 2, camera_[2]});
      }
      screen += "\x1b[K";
    }
    for (const std::string& text :
         {fmt::format(
              "{} move  {} up  {} down  arrows, PgUp, PgDn look  m pin  r reset  p position",
              moves_.substr(0, 4), moves_[4], moves_[5]),
          std::string("c cube  1-9 copy  Del delete  x rectangle  X room  l light  u undo  y redo"),
          std::string("F11 or Ctrl-S save  : command  Esc quit    (. a cube below, * a light)"),
          line}) {
      screen += "\r\n" + fitted(text);
    }
    print(screen);
    std::string key = Terminal::read_key();
    if (key == "closed") throw Hangup{};
    return key;
  }

  Terminal terminal_;
  mapgraft_level* level_;
  const std::string& path_;
  std::filesystem::file_time_type known_time_ = time_on_disk();
  std::string moves_;
  std::string message_;
  std::string pinned_;  // the cube that the camera keeps looking at as it moves
  bool unsaved_ = false;
  int64_t cubes_ = 0;
  Cell camera_{};
  std::optional<Cell> aim_;
  char arrow_ = 'v';
  std::set<Cell> lights_;
};

int keep_unsaved_work(mapgraft_level* level, const std::string& path) {
  if (!Result(mapgraft_level_edit(level, "position")).report().at("unsaved").get<bool>()) {
    return faulty_input;
  }
  std::string spare = with_extension(path, ".unsaved.lvl");
  for (int number = 2; exists(spare); ++number) {
    spare = with_extension(path, fmt::format(".unsaved-{}.lvl", number));
  }
  if (mapgraft_level_save(level, spare.c_str()) != 0) throw last_failure();
  throw Failure("the editor was cut off; the unsaved level is in " + spare);
}

}  // namespace

int edit_on_screen(mapgraft_level* level, const std::string& path, bool qwerty) {
  try {
    Screen(level, path, qwerty).run();
    return success;
  } catch (...) {
    return keep_unsaved_work(level, path);
  }
}

}  // namespace cli
