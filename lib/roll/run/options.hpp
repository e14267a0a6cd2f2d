// The options of a run, as a host gives them in JSON.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/expr/value.hpp"
#include "base/fields.hpp"
#include "base/progress.hpp"
#include "base/rooted_files.hpp"
#include "base/second_thread.hpp"
#include "base/words.hpp"
#include "game/defines.hpp"
#include "game/dialect.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

// A host's JSON object of options. No text at all is an empty one.
class OptionsText {
 public:
  explicit OptionsText(std::string_view text);
  OptionsText(const OptionsText&) = delete;
  OptionsText& operator=(const OptionsText&) = delete;

  Fields& fields() { return fields_; }

 private:
  static Json parse(std::string_view text, const std::string& name);

  std::string name_ = "options";
  Json json_;
  Fields fields_;
};

struct Pick {
  std::string op;
  std::optional<Coord> site;
  std::string choice;

  std::string key() const { return site ? op + "@" + site->text() : op; }
};

// "OP", "OP@X,Y" or "OP@X,Y,Z", as a pick with no choice; or else nothing.
std::optional<Pick> parse_pick_key(std::string_view text);

// The key or option `dme`: a path, or false for no codebase at all.
struct DmeSetting {
  std::string path{};
  bool is_off = false;

  bool is_given() const { return is_off || !path.empty(); }
};

DmeSetting read_dme_setting(Fields& fields);
dm::Defines read_defines(Fields& fields);
Threads read_threads(Fields& fields);

class Request;
struct GameRooms;
struct Map;
class TypesFile;
struct Rules;

// Works out from the game's code what its types file would hold, or at least what is needed of
// that. It gives null if there is no code.
enum class TypesFor { turning, modules };
using TypesFromCode =
    std::function<std::shared_ptr<const TypesFile>(const Request&, const Rules&, TypesFor)>;

// Reads the room system of the map's game.
using ReadGameRooms = std::function<GameRooms(Request&, const Rules&, const Map&)>;

struct Options {
  Options() = default;
  explicit Options(Fields& fields);

  // For a call about all rolls. `subject` starts the message: "a check covers".
  void refuse_picks(std::string_view subject) const;

  // What a call on this file or folder may read.
  Permission permission_for(const Files& files, const std::string& path) const;

  // Which files make the project, and how they are read. A path that is not given is "".
  std::string config;
  std::string rules;
  std::string types;
  std::string root;
  std::string found_in;  // the folder that the user named, if the map was only found under it
  DmeSetting dme;
  dm::Defines defines;
  TypesFromCode types_from_code{};  // empty in a call that may not read code
  std::optional<Dialect> dialect;
  std::optional<bool> modules;  // whether a map with no config gets the rooms that its game loads
  bool has_modules_by_default = false;  // if neither the options nor the rules say
  ReadGameRooms read_game_rooms{};      // empty in a call that may not read code
  bool has_only_tg_modules = false;     // and none of the rooms that that would give

  bool is_confined = false;  // the files that the call is given keep it inside its project already
  bool ignores_config = false;  // no host can ask for this: it is for a map whose config is broken

  // Which roll to make.
  std::optional<std::string> seed;
  Values values;
  std::vector<Pick> picks;
  std::optional<Json> replay;  // a report; or as text, a report's JSON, a log line or a file's path

  bool wants_log_line = false;
  bool is_for_byond = false;  // the text goes straight to the game's map reader
  Progress progress{};
  Threads threads = Threads::one;
};

// The option `root`, or "".
std::string read_root(Fields& fields);

struct RecordedOption {
  enum class Kind { path, on_off, word };

  std::string_view name;
  Kind kind;
  // As text. It is "" if the option is not given.
  std::string (*get)(const Options&);
  void (*set)(Options&, const std::string&);
  Words words{};  // all that it may be, unless it is a path

  // The text of this option in a host's options or in a report, or "".
  std::string read(Fields& fields) const;
};

std::span<const RecordedOption> recorded_options();

}  // namespace mapgraft
