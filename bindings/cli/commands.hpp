// The commands, and the arguments that main.cpp reads for them. Each returns the exit status.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace cli {

constexpr int success = 0;
constexpr int faulty_input = 1;
constexpr int wrong_call = 2;

// Ends a command with a message on standard error.
struct Failure : std::runtime_error {
  explicit Failure(const std::string& message, int exit_status = faulty_input)
      : std::runtime_error(message), status(exit_status) {}
  int status;
};

// NAME=VALUE, from --set or --set-text.
struct ValueWord {
  std::string word;
  bool is_text;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, in its commands' order
struct Arguments {
  std::vector<std::string> paths;
  std::string path;
  std::string output;
  std::string report;
  std::string format;
  bool quiet = false;
  bool strict = false;
  std::string baseline;
  bool finds_baseline = false;
  std::string write_baseline;
  bool no_check = false;
  std::optional<bool> modules;
  unsigned jobs = 0;

  // The options of a run.
  std::optional<std::string> seed;
  std::optional<std::string> root;
  std::string config;
  std::string rules;
  std::string types;
  std::string dialect;
  std::string replay;
  std::vector<ValueWord> values;
  std::vector<std::string> picks;

  // Odds and cover.
  std::vector<std::string> counts;
  std::optional<int> rolls;
  std::string cover;

  // Changing files.
  std::string id;
  std::string box;
  std::optional<int> z;
  std::optional<int> variants;
  std::optional<std::string> name;
  std::optional<std::string> file;
  bool contents = false;
  bool split = false;
  bool add = false;
  bool add_site = false;
  bool workflow = false;
  bool dry_run = false;

  // Pictures and diffs. `box` and `z` serve them too.
  std::string site;
  std::optional<int> scale;
  bool sheet = false;
  bool wiring = false;
  bool schematic = false;
  std::string base;

  // The codebase.
  bool no_dme = false;
  std::string dme;
  std::vector<std::string> defines;
  std::vector<std::string> vars;
  std::optional<std::string> write;  // "" for the usual place

  // Tags and levels.
  std::optional<std::string> mark;
  std::string script;
  bool all = false;
  bool objects = false;
  bool qwerty = false;
  std::string legend;

  // Boards.
  int turn = 0;
  std::vector<std::string> joins;
  int rooms = 5;
  int width = 0;
  int height = 0;
  std::string vocabulary;
  std::string event;
  std::string subject;

  std::vector<std::string> paths_or_here() const {
    return paths.empty() ? std::vector<std::string>{"."} : paths;
  }
};

using Command = int(const Arguments& arguments);

Command run, cover, check, odds, preview, diff, types;
Command init, cut, sync, resize, bake, import_rooms;
Command tags_render, tags_ids, tags_from_map;
Command level_cells, level_check, level_convert, level_edit;
Command board_check, board_show, board_layout, board_fire;

}  // namespace cli
