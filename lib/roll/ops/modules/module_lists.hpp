// The TOML files of /tg/'s modular maps: which one a root uses, and which modules it lists.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "game/type_rules.hpp"
#include "roll/engine/plan_reader.hpp"

namespace mapgraft {

// A root as it is drawn in some file.
struct Root {
  Marker marker;
  const Map* map;
  const std::string* file;

  Location where() const;
  [[noreturn]] void fail(ErrorCode code, const std::string& cause, std::string advice) const;
};

// What a root's key stands for.
struct ModuleList {
  struct Module {
    const Submap* file;
    int times;  // that it is listed
  };

  std::string key;
  Location where;  // of the key, in its TOML file
  std::vector<Module> modules;
};

class ModuleLists {
 public:
  // Reads the key `config_files`.
  ModuleLists(Fields& fields, PlanReader& reader);

  // This reads the modules too.
  ModuleList list_for(const Root& root);

  // What is known of roots and turfs. It is read when it is first needed.
  const TypeRules& types();

 private:
  struct Toml {
    std::string path;
    std::string top;  // the folder that its names start from
    Json json;
    std::map<std::string_view, const Json*> rooms{};  // by key
  };

  std::optional<std::string> var_of(const Root& root, std::string_view name);
  std::string config_file_of(const Root& root);
  std::string top_for(std::string_view name);
  std::string from_map_folder(const std::string& path) const;
  Source read_file(const std::string& top, const std::string& name,
                   const std::function<Location()>& where);
  const Toml& toml(const std::string& name, const Root& root);

  PlanReader& reader_;
  const Files& files_;
  const std::string working_folder_;
  std::map<std::string, std::string, std::less<>> given_;  // config files, by root type
  std::optional<std::string> dme_folder_;
  bool has_looked_for_dme_ = false;
  std::optional<TypeRules> types_;
  std::map<std::string, Toml> tomls_;  // by config file
};

}  // namespace mapgraft
