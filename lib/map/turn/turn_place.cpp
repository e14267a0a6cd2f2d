// Where a turned atom is drawn, and which cells it covers.
#include "base/limits.hpp"
#include "map/compass.hpp"
#include "map/turn/atom_turn.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

using VarPair = std::array<std::string_view, 2>;

constexpr VarPair pixel_vars = {"pixel_x", "pixel_y"};

// The opposite of a number, by its text, so that no digit can change.
std::string negated(std::string_view number) {
  if (number.starts_with('-')) return std::string(number.substr(1));
  return fmt::format("{}{}", number.find_first_not_of("0.") == nowhere ? "" : "-", number);
}

bool is_plain_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const size_t e = std::min(text.find_first_of("eE"), text.size());
  const std::string_view exponent =
      text.substr(std::min(e + (text.substr(e).find('+') == 1 ? 2 : 1), text.size()));
  return e > 0 && text.substr(0, e).find_first_not_of("0123456789.") == nowhere &&
         (e == text.size() || parse_integer(exponent));
}

// Turns the offsets that the map sets, and leaves the type's own alone.
void turn_set_offsets(AtomTurn& atom, const VarPair& vars) {
  const std::optional<std::string_view> x = atom.var(vars[0]);
  const std::optional<std::string_view> y = atom.var(vars[1]);
  if (!x && !y) return;
  if ((x && !is_plain_number(*x)) || (y && !is_plain_number(*y))) {
    return atom.doubt("has an offset that is no number");
  }
  for (const auto& [value, axis] : {std::pair(x, Step{1, 0}), std::pair(y, Step{0, 1})}) {
    const Step step = atom.turn.of(axis);
    const std::string_view name = step.x != 0 ? vars[0] : vars[1];
    if (value) {
      atom.draft.set(name, step.x + step.y > 0 ? std::string(*value) : negated(*value));
    } else {
      atom.draft.erase(name);
    }
  }
}

// A var's value if the map does not set it or sets it to a small whole number.
std::optional<int> pixels_of(const AtomTurn& atom, std::string_view var, int by_default) {
  const std::optional<std::string_view> text = atom.var(var);
  if (!text) return by_default;
  const int64_t number = parse_integer(*text).value_or(INT64_MAX);
  if (number < -limits::pixels || number > limits::pixels) return std::nullopt;
  return static_cast<int>(number);
}

bool has_large_sprite(const TypeFacts& facts) {
  return facts.sprite != Pair{cell_pixels, cell_pixels};
}

// The offset about which an atom's own is turned; or nothing if only what the map sets is turned.
std::optional<Pair> pivot_of(const TypeFacts& facts) {
  constexpr int half_a_cell = cell_pixels / 2;
  const auto [x, y] = facts.offset;
  // A small thing that its type draws far off centre hangs on a wall.
  if (!has_large_sprite(facts)) {
    return std::abs(x) + std::abs(y) >= half_a_cell ? std::optional(Pair{}) : std::nullopt;
  }
  // A large sprite's own offset only puts the picture over its cells.
  if (x != 0 || y != 0) return facts.offset;
  const bool is_square = facts.sprite[0] == facts.sprite[1];
  const int centring = half_a_cell - facts.sprite[0] / 2;
  const bool has_cells = facts.size.is_set() || facts.bounds.is_large();
  return is_square && !has_cells ? std::optional(Pair{centring, centring}) : std::nullopt;
}

bool faces_sideways(int dir) { return dir == 4 || dir == 8; }

// What an atom covers when it faces `dir`.
Bounds bounds_of(const AtomTurn& atom, const TypeFacts& facts, int dir) {
  if (facts.size.is_set()) {
    const size_t along_x = faces_sideways(dir) == faces_sideways(facts.dir) ? 0 : 1;
    return {(1 - facts.anchor->at(along_x)) * cell_pixels,
            (1 - facts.anchor->at(1 - along_x)) * cell_pixels,
            facts.size->at(along_x) * cell_pixels, facts.size->at(1 - along_x) * cell_pixels};
  }
  const auto read = [&](std::string_view var, int by_default) {
    return pixels_of(atom, var, by_default).value_or(by_default);
  };
  const std::optional<std::string> text = string_content(atom.var("bounds").value_or(""));
  const Bounds own = parse_bounds(text.value_or("")).value_or(facts.bounds);
  return {read("bound_x", own.x), read("bound_y", own.y), read("bound_width", own.width),
          read("bound_height", own.height)};
}

// About the middle of the atom's cell.
Bounds turned_bounds(const Bounds& bounds, Turn turn) {
  constexpr int middle = cell_pixels / 2;
  const Step near = turn.of(Step{bounds.x - middle, bounds.y - middle});
  const Step far =
      turn.of(Step{bounds.x + bounds.width - middle, bounds.y + bounds.height - middle});
  return {std::min(near.x, far.x) + middle, std::min(near.y, far.y) + middle,
          std::abs(far.x - near.x), std::abs(far.y - near.y)};
}

}  // namespace

void turn_offsets(AtomTurn& atom) {
  const bool sets_offsets = atom.sets_a_var_with("pixel_");
  if (sets_offsets) {
    turn_set_offsets(atom, {"base_pixel_x", "base_pixel_y"});
    turn_set_offsets(atom, {"pixel_w", "pixel_z"});
  }
  if (atom.sets_a_var_with("step_")) turn_set_offsets(atom, {"step_x", "step_y"});

  // A sibling for another direction has the right offsets of its own.
  const std::optional<Pair> pivot = atom.path_dir ? std::nullopt : pivot_of(atom.facts);
  if (!pivot && !sets_offsets) return;
  const std::optional<int> x = pixels_of(atom, "pixel_x", atom.facts.offset[0]);
  const std::optional<int> y = pixels_of(atom, "pixel_y", atom.facts.offset[1]);
  if (!pivot || !x || !y) {
    if (pivot && atom.facts.offset != Pair{}) atom.doubt("has an offset that is no whole number");
    return turn_set_offsets(atom, pixel_vars);
  }
  // With no offset at all, nothing says where in a large sprite the thing is drawn.
  const bool is_only_centred = atom.facts.offset == Pair{};
  if (is_only_centred && !atom.var("pixel_x") && !atom.var("pixel_y")) return;

  const Step step = atom.turn.of(Step{*x - (*pivot)[0], *y - (*pivot)[1]});
  const Pair new_pivot = pivot_of(atom.new_facts).value_or(Pair{});
  const Pair offset = {new_pivot[0] + step.x, new_pivot[1] + step.y};
  for (size_t axis = 0; axis < 2; ++axis) {
    if (offset.at(axis) == atom.new_facts.offset.at(axis) &&
        !(is_only_centred && offset == Pair{})) {
      atom.draft.erase(pixel_vars.at(axis));
    } else {
      atom.draft.set(pixel_vars.at(axis), std::to_string(offset.at(axis)));
    }
  }
}

Step shift_of(AtomTurn& atom) {
  const TypeFacts& facts = atom.facts;
  const bool keeps_shape = atom.draft.path == atom.before.path && atom.turn.swaps_axes();
  if (facts.is_wide_and_fixed && keeps_shape && !atom.is_accepted()) {
    atom.doubt("has a wide sprite with one direction", R"(a partner in "turn_pairs")");
  }
  if (atom.before.layer() != Layer::object ||
      (!facts.size.is_set() && !facts.bounds.is_large() && !atom.sets_a_var_with("bound"))) {
    return {};
  }
  const int by_default = atom.path_dir && !facts.is_from_code ? *atom.path_dir : *facts.dir;
  const int dir = parse_dir(atom.var("dir").value_or("")).value_or(by_default);
  const Bounds before = bounds_of(atom, facts, dir);
  if (!before.is_large()) return {};

  const Bounds wanted = turned_bounds(before, atom.turn);
  const int new_dir = facts.turning == Turning::never ? dir : turn_dir(dir, atom.turn);
  const Bounds after = bounds_of(atom, atom.new_facts, new_dir);
  const Step pixels{wanted.x - after.x, wanted.y - after.y};
  if (wanted.width == after.width && wanted.height == after.height && pixels.x % cell_pixels == 0 &&
      pixels.y % cell_pixels == 0) {
    return {pixels.x / cell_pixels, pixels.y / cell_pixels};
  }
  if (facts.turning == Turning::never) return {};
  atom.doubt(
      fmt::format("covers {} by {} pixels, a shape that cannot turn", before.width, before.height),
      R"(a "size", or a partner in "turn_pairs",)");
  return {};
}

}  // namespace mapgraft
