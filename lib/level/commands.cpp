// The editor's commands as text: what scripts, the terminal and the bindings all speak.
#include "level/editor.hpp"

#include <cmath>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

constexpr std::pair<std::string_view, Coord> faces[] = {{"+x", {1, 0, 0}}, {"-x", {-1, 0, 0}},
                                                        {"+y", {0, 1, 0}}, {"-y", {0, -1, 0}},
                                                        {"+z", {0, 0, 1}}, {"-z", {0, 0, -1}}};

// One command, with the words that follow its name.
class Command {
 public:
  Command(Editor& editor, std::string_view line)
      : editor_(editor), camera_(editor.camera), rest_(trim(line)) {}

  std::string run() {
    std::vector<std::string_view> names;
    const std::string_view name = word();
    for (const Entry& entry : entries) {
      names.push_back(entry.usage.substr(0, entry.usage.find(' ')));
      if (names.back() != name) continue;
      usage_ = entry.usage;
      return (this->*entry.run)();
    }
    throw Error(ErrorCode::argument, {}, "there is no command " + in_quotes(name),
                suggest(name, names));
  }

 private:
  struct Entry {
    std::string_view usage;
    std::string (Command::*run)();
  };
  static const Entry entries[16];

  [[noreturn]] void misuse() const {
    throw Error(ErrorCode::argument, {}, fmt::format("this command is written: {}", usage_));
  }

  std::string_view word() {
    const std::string_view first = rest_.substr(0, rest_.find_first_of(" \t"));
    rest_ = trim(rest_.substr(first.size()));
    return first;
  }

  void finish() const {
    if (!rest_.empty()) misuse();
  }

  double number() {
    const std::optional<double> value = parse_typed_decimal(word());
    if (!value) misuse();
    require_in_range({*value});
    return *value;
  }

  Point point() { return {number(), number(), number()}; }

  Coord cell() {
    const Point at = point();
    const Coord whole = at.cell();
    if (at.x != whole.x || at.y != whole.y || at.z != whole.z) misuse();
    return whole;
  }

  Coord face() {
    const std::string_view name = word();
    for (const auto& [known, normal] : faces) {
      if (known == name) return normal;
    }
    misuse();
  }

  Aim aim() const {
    const std::optional<Aim> seen = camera_.aim(editor_.level());
    if (!seen) throw Error(ErrorCode::argument, {}, "the camera looks at no cube");
    return *seen;
  }

  // The cube that the command's last words name, or else the one that the camera looks at.
  Coord cube() {
    const Coord target = rest_.empty() ? aim().cube : cell();
    finish();
    return target;
  }

  std::string go(const Point& to) {
    finish();
    require_in_range(to);
    camera_.position = to;
    return position();
  }

  std::string gaze(const Point& along) {
    finish();
    constexpr double least = 1e-9;
    const bool is_level = std::fabs(along.x) + std::fabs(along.y) > least;
    if (!is_level && std::fabs(along.z) <= least) {
      throw Error(ErrorCode::argument, {}, "the camera cannot look at the place where it is");
    }
    camera_.gaze = along;
    if (is_level) camera_.heading = {along.x, along.y, 0};
    const std::optional<Aim> seen = camera_.aim(editor_.level());
    return seen ? fmt::format("looking at the cube at ({})", seen->cube.text())
                : "looking at no cube";
  }

  static std::string added(size_t count) { return "added " + count_of(count, "cube"); }

  std::string position() {
    finish();
    return "camera at " + camera_.position.text();
  }
  std::string camera() { return go(point()); }
  std::string move() { return go(camera_.position.moved(point())); }
  std::string fly() { return go(camera_.position.moved({0, 0, number()})); }
  std::string strafe() {
    const Point sideways = camera_.position.moved(camera_.right(), number());
    return go(sideways.moved(camera_.ahead(), number()));
  }
  std::string reset() {
    finish();
    editor_.reset_camera();
    return position();
  }
  std::string look() {
    if (rest_.size() != 2) return gaze(point().moved(camera_.position, -1));
    return gaze(Point::of(face()));
  }
  std::string place() {
    std::string_view text = word();
    const std::optional<CubeKind> kind = take_kind(text);
    if (!kind || !text.empty()) misuse();
    const Coord target = rest_.empty() ? camera_.position.cell() : cell();
    finish();
    return added(editor_.place(target, *kind));
  }
  std::string copy() {
    const int64_t count = rest_.empty() ? 1 : parse_integer(word()).value_or(0);
    if (count < 1 || count > 9) misuse();
    const Aim target = rest_.empty() ? aim() : Aim{cell(), face()};
    finish();
    return added(editor_.copy(target, static_cast<int>(count)));
  }
  std::string erase() {
    editor_.erase(cube());
    return "deleted 1 cube";
  }
  std::string rectangle() { return added(editor_.rectangle(cube())); }
  std::string room() { return added(editor_.room(cube())); }
  std::string light() {
    finish();
    editor_.light();
    return "added a light at " + camera_.position.text();
  }
  std::string next() {
    if (rest_.empty() || rest_.find('\0') != nowhere) misuse();
    editor_.set_next_level(rest_ == "none" ? std::nullopt : std::optional(as_utf8(rest_)));
    return fmt::format("the next level is {}", rest_);
  }
  std::string undo() {
    finish();
    return editor_.undo() ? "undone" : "nothing to undo";
  }
  std::string redo() {
    finish();
    return editor_.redo() ? "redone" : "nothing to redo";
  }

  Editor& editor_;
  Camera& camera_;
  std::string_view rest_;
  std::string_view usage_;
};

const Command::Entry Command::entries[] = {
    {"camera X Y Z", &Command::camera},
    {"move DX DY DZ", &Command::move},
    {"fly UP", &Command::fly},
    {"strafe RIGHT AHEAD", &Command::strafe},
    {"look X Y Z, or look +x|-x|+y|-y|+z|-z", &Command::look},
    {"reset", &Command::reset},
    {"position", &Command::position},
    {"place CHARACTER [X Y Z]", &Command::place},
    {"copy [1..9 [X Y Z +x|-x|+y|-y|+z|-z]]", &Command::copy},
    {"delete [X Y Z]", &Command::erase},
    {"rectangle [X Y Z]", &Command::rectangle},
    {"room [X Y Z]", &Command::room},
    {"light", &Command::light},
    {"next NAME|none", &Command::next},
    {"undo", &Command::undo},
    {"redo", &Command::redo},
};

}  // namespace

std::string run_command(Editor& editor, std::string_view command) {
  return Command(editor, command).run();
}

void describe_editor(const Editor& editor, JsonWriter& json) {
  const Level& level = editor.level();
  json.field("origin", level.origin).field("next_level", level.next_level);
  json.list("pointlights", level.lights).field("cubes", level.cubes.size()).key("bounds");
  const std::optional<Box> bounds = level.bounds();
  bounds ? json.begin_list().value(bounds->corner).value(bounds->far_corner()).end_list()
         : json.null();
  json.field("camera", editor.camera.position).field("gaze", editor.camera.gaze).key("aim");
  const std::optional<Aim> aim = editor.camera.aim(level);
  aim ? json.begin_object().field("cube", aim->cube).field("normal", aim->normal).end_object()
      : json.null();
  json.field("unsaved", editor.has_unsaved_edits()).field("revision", editor.version());
}

}  // namespace mapgraft
