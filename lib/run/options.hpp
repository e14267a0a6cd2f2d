// The options of a run, as a host gives them in JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "base/progress.hpp"
#include "expr/value.hpp"
#include "map/geometry.hpp"
#include "types/dialect.hpp"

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

// "X,Y" or "X,Y,Z", or else nothing.
std::optional<Coord> parse_site(std::string_view text);

struct Pick {
  std::string op;
  std::optional<Coord> site;
  std::string choice;

  std::string key() const { return site ? op + "@" + site->text() : op; }
};

struct Options {
  Options() = default;
  explicit Options(Fields& fields);

  // For a call about all rolls. `subject` starts the message: "a check covers".
  void refuse_picks(std::string_view subject) const;

  // Which files make the project, and how they are read. A path that is not given is "".
  std::string config;
  std::string rules;
  std::string types;
  std::string root;
  std::optional<Dialect> dialect;
  std::optional<bool> modules;  // whether a map with no config gets a ModularMaps

  bool ignores_config = false;  // no host can ask for this: it is for a map whose config is broken

  // Which roll to make.
  std::optional<std::string> seed;
  Values values;
  std::vector<Pick> picks;
  std::optional<Json> replay;  // a report; or as text, a report's JSON, a log line or a file's path

  bool wants_log_line = false;
  Progress progress{};
};

// The option `root`, or "".
std::string read_root(Fields& fields);

}  // namespace mapgraft
