// A codebase that a host has opened, and what `mapgraft types` asks of it.
#pragma once

#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/files.hpp"
#include "base/output.hpp"
#include "game/type_rules.hpp"
#include "tools/code/finder.hpp"

namespace mapgraft {

class OpenCodebase {
 public:
  struct Settings {
    // Reads the options `root`, `rules`, `defines` and `second_thread`.
    explicit Settings(Fields& fields);

    std::string root;
    std::string rules;
    dm::Defines defines;
    Threads threads;
  };

  // `path` is a .dme, or a folder or a map with one above it. The files must outlive this.
  OpenCodebase(const Files& files, const std::string& path, const Settings& settings);

  bool has_type(std::string_view path) const { return codebase_->types().find(path).has_value(); }

  // These two refuse a type that does not exist. They give "" if it has no parent, or no such var.
  std::string parent_of(std::string_view path) const;
  std::string value_of(std::string_view path, std::string_view var) const;

  // A header row, and a row for each type in the order of their paths.
  Output table(const std::vector<std::string>& vars) const;

  // The text of mapgraft.types.json.
  Output types_file() const;

 private:
  dm::TypeId require_type(std::string_view path) const;
  std::string report(const Warnings& more) const;

  RootedFiles files_;
  std::string rules_path_;
  std::unique_ptr<const Codebase> codebase_;
};

// The option `vars`.
std::vector<std::string> read_var_names(Fields& fields);

// The declared path that an unknown one was most likely meant to be, or "".
std::string nearest_type(const dm::TypeTree& tree, std::string_view path);

// The options `rules` and `types`, for a turn of a map's handle.
struct TurnOptions {
  explicit TurnOptions(Fields& fields);

  // Reads the files that they name. If the map came from a file, `origin` is its path, and what
  // they do not name is found from there, as for a roll.
  TypeRules load(const Files& files, const std::string& origin, Warnings& warnings) const;

  std::string rules;
  std::string types;
};

}  // namespace mapgraft
