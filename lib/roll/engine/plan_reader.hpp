// The one reader of configs. Each type of operation reads its own keys, with this at hand.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "roll/engine/input_files.hpp"
#include "roll/engine/plan.hpp"

namespace mapgraft {

class PlanReader;

using ReadOperation = std::unique_ptr<Operation>(Fields& fields, PlanReader& reader);

struct OperationType {
  std::string_view name;  // the value of the key `type`
  ReadOperation* read;
};

// What an operation may need to know while it is read, beyond the files that it names.
struct GameFacts {
  const Map* map = nullptr;  // as it is drawn, or null if only the config is being read
  std::string map_path{};
  std::string dme{};  // if the rules file names one
  TypeRules types{};  // the user's rules
  // At least the facts about /tg/'s roots and about turfs; or null for a map that has no game.
  std::function<std::shared_ptr<const TypesFile>()> find_module_types = [] { return nullptr; };
};

class PlanReader {
 public:
  PlanReader(std::span<const OperationType> types, InputFiles& inputs, Plan& plan)
      : types_(types), inputs_(inputs), plan_(plan), folder_(inputs.folder()) {}

  void read_config(const Source& config);

  // Goes on to the next operation after one that has an error. The plan cannot be rolled, but it
  // tells which files the config names.
  void read_config_past_errors(const Source& config);

  // The rest is for operations to call while they read their keys.

  Operations read_operations(const Setting& list, bool have_weights = false);

  // A type's path. Read it with this, and note any other atoms, so that `check` can look them up.
  std::string read_type(const Setting& setting);
  void note_atoms(std::string_view atoms, const Setting& setting);

  // The files that a name, a pattern or a list of them stands for, in name order. A file that is
  // listed twice counts once, with a warning that ends in `advice_if_repeated`.
  std::vector<std::string> find(const Setting& names, std::string_view advice_if_repeated = {});

  // Each file is read once, however often it is asked for.
  const Submap& submap(const std::string& path);
  const Submap& submap(Source file);  // for one whose bytes the caller has read
  const Submap& blank_submap();       // one noop cell, for a variant that has no file

  // The operations of the config beside a submap file, or null if it has none. An error about a
  // cycle of configs points at `asker`.
  const Operations* config_beside(const Submap& submap, const Setting& asker);

  // For an operation that makes others, which no config spells out. Their `info` must be filled in.
  void add_to_plan(Operation& op);

  Plan& plan() { return plan_; }
  InputFiles& inputs() { return inputs_; }
  Warnings& warnings() { return inputs_.warnings; }

  GameFacts game;
  // For a config that no user wrote: from the line of an operation to the place that it stands for.
  std::map<int, Location> origins;
  bool keeps_named_atoms = false;
  bool goes_past_optional_errors = false;  // such an operation then fails when it runs
  Budget variants{limits::variants, "variants in one config"};
  Budget cells_searched{limits::cells_searched, "cells searched for markers"};

 private:
  Operations read_file(const Source& config);
  std::unique_ptr<Operation> read_operation(const Setting& object, OperationInfo& info);
  std::unique_ptr<Operation> read_or_stand_in(const Setting& object, OperationInfo& info);
  void forget_operations_from(size_t first);
  void note_in_plan(const Operation& op);
  void read_id(const Setting& id, OperationInfo& info);

  std::span<const OperationType> types_;
  InputFiles& inputs_;
  Plan& plan_;
  std::string folder_;             // where the names in the config being read start from
  std::vector<std::string> open_;  // the configs being read, outermost first
  std::vector<std::map<std::string, int>> ids_;  // of each of those, with their lines
  std::map<std::string, const Submap*> submaps_;
  std::string label_;       // of the operation being read
  std::string_view doing_;  // for an error's "while ..." line
  size_t depth_ = 0;
  std::vector<std::string> nested_names_;  // the keys of Plan::nested, as they were added
  Budget failures_{limits::failed_operations, "optional operations that fail"};
  Budget submap_bytes_{limits::submap_bytes, "bytes of submap files"};
  Budget submap_cells_{2 * uint64_t{limits::cells}, "cells in submap files"};
};

}  // namespace mapgraft
