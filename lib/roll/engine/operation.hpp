// An operation of a config, read and ready to run. It never changes, so it can serve many rolls.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "base/expr/expression.hpp"
#include "game/type_path.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

class GridEditor;
class Operation;
class OperationContext;
struct Atom;
struct Insertion;

using Operations = std::vector<std::unique_ptr<Operation>>;

// The keys that every operation has, and its place in its config.
struct OperationInfo {
  std::string_view type;
  std::string id;
  size_t number = 0;    // its position in its list, from 1
  size_t siblings = 0;  // the length of that list
  Location where;
  int chance = 100;
  std::optional<Expression> when{};
  bool is_optional = false;
  std::optional<int> weight{};  // only in a Choose

  std::string name() const { return id.empty() ? std::to_string(number) : id; }
  bool always_runs() const { return chance == 100 && !when; }

  // Adds a line to an error: "while reading operation 2 of 3 (Place), station.jsonc:14".
  void explain(Error& error, std::string_view doing, std::string_view label) const;
};

// The five kinds of thing that an operation can do. This is all that the analysis, `check` and
// `preview` know of an operation: they never see its class.

// The atoms that an operation looks for.
struct Targets {
  std::string path;
  bool with_subtypes;
  std::string area{};        // with its subtypes; "" for any
  std::optional<Box> box{};  // none for the whole grid

  // Each target draws one outcome, with dice that start from the cell's index.
  std::vector<uint32_t> weights{};
  std::function<std::string(const Atom&, size_t outcome, const GridEditor&)>
      rewrite{};  // "" deletes

  bool fits(std::string_view type) const { return with_subtypes ? is_a(type, path) : type == path; }
};

// It changes cells directly. Unless it uses dice, what it makes of a cell depends on no other cell.
struct Paints {
  std::vector<std::string> paths{};  // every type that it can put on the map
  bool uses_dice = false;
  bool can_fail_by_dice = false;
  bool leaves_turned_sites = false;  // a later insertion then turns what it puts there
  std::optional<Targets> targets{};  // if it changes these, and nothing else

  // With no targets, it keeps or replaces whole layers of a cell, whatever they hold. All that it
  // may read of the grid is which cells lie in this area, with its subtypes.
  std::string area_read{};

  // Whether other dice can give another result.
  bool varies() const { return uses_dice && (!targets || targets->weights.size() > 1); }
};

// It puts a variant at each of its sites.
struct Inserts {
  const Insertion* insertion;
};

// It runs other operations, several times over.
struct Repeats {
  const Operations* what;
  int times;
  bool numbers_passes = true;  // false for a group that runs once: "1/2", and not "1#1/2"
  size_t draws = 0;            // unless it is 0, only so many of them run, drawn by weight
};

// It sets names for a later `when`.
struct Sets {
  Values values;
};

// It turns the finished map, or in a nested config, the finished variant.
struct TurnsMap {
  std::vector<Turn> angles;
};

using Effect = std::variant<Paints, Inserts, Repeats, Sets, TurnsMap>;

// Makes one visitor for std::visit out of a lambda for each kind of effect.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

class Operation {
 public:
  virtual ~Operation() = default;

  // Changes `context.grid`. Whatever it decides at random, it must ask of the context.
  virtual void apply(OperationContext& context) const = 0;

  virtual Effect describe() const = 0;

  // How many operations one application runs, itself included, for the limit on their number.
  virtual uint64_t steps() const { return 1; }

  // The reader of the config fills these in. `effect` is what `describe` gave.
  OperationInfo info;
  Effect effect;
  std::unique_ptr<Error> error;  // if it could not be read. It then fails whenever it is reached
};

uint64_t steps_of(const Operations& operations);

// For an operation that is known to insert.
const Insertion& insertion_of(const Operation* op);

// The effect of an operation that runs only some of those inside it; or null.
const Repeats* as_choice(const Operation* op);

// Whether `inner` is this operation, or lies inside it. Nested configs do not count.
bool holds(const Operation& outer, const Operation* inner);

// The pick that asks a Choose for the operations at these indices: "flood", or "flood+fire".
std::string pick_text(const Operation& choose, const std::vector<size_t>& chosen);

// Whether it draws a map of its own by dice, as a maze does.
bool is_generator(const Operation* op);

}  // namespace mapgraft
