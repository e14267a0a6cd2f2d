// A codebase that a host has opened, and what `mapgraft types` asks of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "tools/code/finder.hpp"

namespace mapgraft {

class OpenCodebase {
 public:
  struct Settings {
    // Reads the options `root`, `rules` and `defines`.
    explicit Settings(Fields& fields);

    std::string root;
    std::string rules;
    dm::Defines defines;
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

}  // namespace mapgraft
