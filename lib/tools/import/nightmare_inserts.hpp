// The nodes of Colonial Marines' nightmare that load files at landmarks.
#pragma once

#include <map>
#include <set>

#include "base/fields.hpp"
#include "tools/import/checkout.hpp"

namespace mapgraft {

// In what the versions of the game's loader differ.
struct NightmareForm {
  enum class SprinkleTag { unknown, whole, whole_with_underscore, before_underscore };

  bool is_of_2021 = false;
  bool has_other_files = false;  // the map is one of several, so a landmark may be on another
  SprinkleTag sprinkle_tag = SprinkleTag::unknown;
};

// An insert, and its own chance from 0 to 1.
using ChancedOperations = std::vector<std::pair<ImportedOperation, double>>;

// The nodes must be given in the order in which they load.
class NightmareInserts {
 public:
  NightmareInserts(Checkout& game, NightmareForm form);

  // Each gives nothing for what can never load. A node's `path` starts from `folder`.
  ChancedOperations read_insert(Fields& node, const std::string& folder);
  ChancedOperations read_variations(Fields& node, const std::string& folder);
  ChancedOperations read_sprinkles(Fields& node, const std::string& folder);

  bool is_global = false;  // the nodes are for every map, so this one need not have their landmarks

 private:
  struct File {
    std::string path;
    bool keeps_objects;
    double number = 1;    // a weight or a percentage
    std::string label{};  // the rest of its name
  };
  struct Landmark {
    MarkerPattern pattern;
    bool has_dir = false;
    std::optional<Coord> drawn{};  // the first on the map
    std::set<Coord> cells{};       // all where it may come to be
    bool has_rival = false;        // a second one with its tag can be there at the same time
    bool may_be_erased = false;
  };

  std::string tag_of(const Atom& landmark);
  void note_landmark(const Atom& atom, Coord at, bool is_drawn, bool replaces_the_drawn);
  void note_loaded(const File& file, Coord corner);
  std::vector<File> numbered_files(Fields& node, const std::string& folder);
  ChancedOperations insert(const std::string& tag, const std::vector<File>& files,
                           const Location& where, double chance = 1);
  void add_site(ImportedOperation& op, const Landmark& landmark) const;
  void notice(RoomNotice::Kind kind, std::string subject, Location where, std::string cause,
              std::string advice);

  Checkout& game_;
  NightmareForm form_;
  std::map<std::string, Landmark> landmarks_;  // by tag
  Budget work_{limits::cells_written, "cells searched for landmarks"};
};

}  // namespace mapgraft
