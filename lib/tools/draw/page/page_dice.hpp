// What depends on a seed and on the host's values: the answers of each `when`, the dice of each
// Replace, and what each Fill, maze or layout paints. The page has one set for the roll that was
// asked for, and one more for each other seed or values that a finding needs.
#pragma once

#include "tools/draw/page/page_atoms.hpp"
#include "tools/draw/roll_findings.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {

// The page tells values apart by this text.
std::string value_as_json(const Value& value);

class PageDice {
 public:
  PageDice(DrawnProject& open, PageAtoms& atoms, std::string its_seed, Values its_values)
      : seed(std::move(its_seed)), values(std::move(its_values)), open_(open), atoms_(atoms) {}

  // Makes a roll, and keeps what its dice gave. `replay` may be null.
  Decisions learn_from(const std::vector<Pick>& picks, const Replay* replay);

  // A maze depends on the cells under it, and dice in a nested config on the way to it. This rolls
  // with other picks until they show nothing new, or for about a second.
  void learn_from_other_picks();

  // `replay` is the option's text. The command has it only if the seed alone gives other dice.
  void write(JsonWriter& json, const std::string& replay);

  const std::string seed;
  const Values values;

 private:
  class Recorder;

  void note(const Decision& decision, uint64_t state, const TileGrid& grid);
  void paint(const Operation& op, const std::string& key, const Grid<uint8_t>& in_area,
             std::optional<uint64_t> state);
  void paint_without_dice(const Operations& operations, Size size);
  void paint_noted();
  void write_condition(JsonWriter& json, const Expression& when, const ConfigValues& all) const;

  struct Noted {
    const Operation* op;
    std::string key;
    Grid<uint8_t> in_area;
    uint64_t state;
  };

  DrawnProject& open_;
  PageAtoms& atoms_;
  std::map<std::string, uint64_t, std::less<>> states_;  // by the key of their dice
  std::map<std::string, std::string> paintings_;  // as JSON: a grid's number, or why it fails
  std::vector<Noted> noted_;                      // during a roll, to be painted after it
  std::set<std::pair<const Operations*, std::string>> walked_;
  std::vector<std::string> replayed_;  // labels of operations whose dice are not the seed's
  uint64_t painted_cells_ = 0;
};

// The number by which the page knows an operation.
size_t number_of(const Operation* op, const Plan& plan);

}  // namespace mapgraft
