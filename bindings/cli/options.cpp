#include "options.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "io.hpp"

namespace cli {
namespace {

Json typed_value(const std::string& text) {
  int64_t number = 0;
  const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (problem == std::errc() && stop == text.data() + text.size()) return number;
  if (text == "true" || text == "false") return text == "true";
  return text;
}

bool is_log_line(const std::string& text) {
  return text.find("mapgraft: ") != std::string::npos && !exists(text);
}

}  // namespace

std::string to_text(const Json& options) {
  try {
    return options.dump();
  } catch (const Json::type_error&) {
    throw Failure("the value of a flag is not UTF-8", wrong_call);
  }
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json or_null(bool flag) { return flag ? Json(true) : Json(); }

Json or_null(std::optional<bool> flag) { return flag ? Json(*flag) : Json(); }
Json or_null(std::optional<int> number) { return number ? Json(*number) : Json(); }

Json or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

Json values_of(const std::vector<ValueWord>& words) {
  Json values = Json::object();
  for (const auto& [word, is_text] : words) {
    const auto [name, value] = split_at_equals(word, "NAME=VALUE");
    values[name] = is_text ? Json(value) : typed_value(value);
  }
  return values;
}

Json run_options(const Arguments& arguments) {
  Json picks = Json::object();
  for (const std::string& word : arguments.picks) {
    const auto [site, choice] = split_at_equals(word, "OP=CHOICE or OP@X,Y,Z=CHOICE");
    picks[site] = choice;
  }
  return {{"seed", or_null(arguments.seed)},
          {"config", or_null(arguments.config)},
          {"rules", or_null(arguments.rules)},
          {"dialect", or_null(arguments.dialect)},
          {"root", or_null(arguments.root)},
          {"replay", or_null(arguments.replay)},
          {"values", values_of(arguments.values)},
          {"pick", picks},
          {"types", or_null(arguments.types)},
          {"modules", or_null(arguments.modules)},
          {"dme", arguments.no_dme ? Json(false) : or_null(arguments.dme)},
          {"defines", defines_of(arguments.defines)},
          {"second_thread", arguments.jobs != 1}};
}

Json defines_of(const std::vector<std::string>& words) {
  Json defines = Json::object();
  for (const std::string& word : words) {
    const auto [name, value] = split_at_equals(
        word.find('=') == std::string::npos ? word + "=1" : word, "NAME or NAME=VALUE");
    defines[name] = value;
  }
  return defines;
}

Json picture_options(const Arguments& arguments) {
  Json options = run_options(arguments);
  options.update({{"check", !arguments.no_check},
                  {"scale", or_null(arguments.scale)},
                  {"wiring", arguments.wiring},
                  {"schematic", arguments.schematic}});
  return options;
}

Json box_of(const Arguments& arguments) {
  Json box = Json::parse("[" + arguments.box + "]", nullptr, false);
  if (box.is_array() && box.size() == 4) return box;
  throw Failure("name the room with --box X1,Y1,X2,Y2, and its level with --z", wrong_call);
}

Arguments with_log_line_applied(Arguments arguments) {
  // A line that was pasted without quotes arrives as many words, of which --replay takes the first.
  std::string line = arguments.replay == "mapgraft:" ? std::exchange(arguments.replay, "") : "";
  for (const std::string& word : arguments.paths) line += (line.empty() ? "" : " ") + word;
  if (is_log_line(line) && !exists(arguments.paths[0])) {
    if (!arguments.replay.empty())
      throw Failure("give a log line or --replay, and not both", wrong_call);
    arguments.replay = line;
  } else if (!arguments.paths.empty()) {
    return arguments;
  } else if (!arguments.replay.empty()) {
    line = is_log_line(arguments.replay) ? arguments.replay : read_input(arguments.replay);
  }
  if (line.starts_with('{') || !is_log_line(line)) {
    throw Failure("name a map, or give a line from a server's log; see --help", wrong_call);
  }
  arguments.paths = {std::string(Result(mapgraft_logged_map(line.c_str())).text())};
  return arguments;
}

std::pair<std::string, std::string> split_at_equals(const std::string& word,
                                                    std::string_view usage) {
  const size_t equals = word.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw Failure(fmt::format("\"{}\" should be written {}", word, usage), wrong_call);
  }
  return {word.substr(0, equals), word.substr(equals + 1)};
}

}  // namespace cli
