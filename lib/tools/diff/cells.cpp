// The cells that have changed: those that the map draws, and those that its config paints.
#include "base/json_writer.hpp"
#include "base/path.hpp"
#include "base/toml/reader.hpp"
#include "base/union_find.hpp"
#include "roll/engine/chooser.hpp"
#include "tools/diff/comparer.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {
namespace {

// Parts the cells into patches that lie well apart, so that each gets a picture of its own.
std::vector<std::vector<ChangedCell>> patches_of(const std::vector<ChangedCell>& cells) {
  constexpr int block = 4;
  const auto block_of = [](Coord at) { return Coord{at.x / block, at.y / block, at.z}; };
  std::map<Coord, size_t> blocks;
  for (const ChangedCell& cell : cells) blocks.try_emplace(block_of(cell.at), blocks.size());
  UnionFind sets;
  for (const auto& [at, number] : blocks) {
    for (const Neighbour& it : neighbours) {
      if (const auto next = blocks.find(at.moved(it.step)); next != blocks.end())
        sets.join(number, next->second);
    }
  }
  std::map<size_t, size_t> numbers;
  std::vector<std::vector<ChangedCell>> patches;
  for (const ChangedCell& cell : cells) {
    const auto [known, is_new] =
        numbers.try_emplace(sets.leader_of(blocks[block_of(cell.at)]), patches.size());
    if (is_new) patches.emplace_back();
    patches[known->second].push_back(cell);
  }
  return patches;
}

// Runs all that paints, whatever its chance, and does not turn the map.
Steering painting(bool fills_sites) {
  return {.pick = [fills_sites](const Decision& decision) {
    if (decision.site) return fills_sites ? "" : "none";
    return std::holds_alternative<TurnsMap>(decision.op->effect) ? "none" : "run";
  }};
}

// What a roll has pasted, and where.
std::set<std::string> variants_of(const Roll& roll) {
  std::set<std::string> pasted;
  for (const Choice& it : roll.choices) {
    if (it.variant != nullptr)
      pasted.insert(fmt::format("{} {} {} {}", it.box.corner.text(), it.box.size.text(),
                                it.turn.value_or(Turn{}).number(), it.variant->name));
  }
  return pasted;
}

// A config or a board without its comments and its layout, or "" if there is none.
std::string meaning_of(const Files& files, const std::string& path) {
  if (files.kind(path) != FileKind::file) return "";
  try {
    const Source source = Source::read(files, path);
    if (path::has_extension(path, ".zone")) return std::string(source.text());
    return JsonWriter()
        .value(path::has_extension(path, ".toml") ? read_toml(source) : read_jsonc(source))
        .take();
  } catch (const Error&) {
    return std::string(files.read_existing(path).view());
  }
}

// Every file that a map reads but for maps: configs, rules, TOML files and boards.
std::set<std::string> configs_of(const MapVersion& version) {
  std::set<std::string> names;
  for (const auto& [name, hash] : version.inputs) {
    if (!path::has_extension(name, ".dmm")) names.insert(name);
  }
  return names;
}

}  // namespace

std::vector<ChangedCell> Comparer::changed_cells(const Shown& before, const Shown& after,
                                                 const Box& box) {
  const auto tile_at = [](const Shown& side, Coord at) {
    return side.grid != nullptr && side.grid->size().holds(at)
               ? side.open->editor.tiles.text((*side.grid)[at])
               : std::string_view();
  };
  std::vector<ChangedCell> cells;
  box.for_each([&](Coord at) {
    const ChangedCell cell{at, tile_at(before, at), tile_at(after, at)};
    if (differs(cell)) cells.push_back(cell);
  });
  return cells;
}

void Comparer::add_patches(Shown before, Shown after, const std::vector<ChangedCell>& cells,
                           const MapChange& like) {
  for (const std::vector<ChangedCell>& patch : patches_of(cells)) {
    MapChange change = like;
    Box box{patch[0].at, {}};
    after.changed.clear();
    for (const ChangedCell& cell : patch) {
      box = box.united({cell.at, {}});
      after.changed.insert(cell.at);
    }
    before.changed = after.changed;
    change.box = box;
    describe(change, patch);
    change.rooms = rooms_of(after, after.changed);
    if (change.rooms.empty()) change.rooms = rooms_of(before, before.changed);
    add_picture(change, before, after, box);
    diff_.changes.push_back(std::move(change));
  }
}

void Comparer::compare_cells() {
  const auto drawn = [](const MapVersion& it) {
    return it.open ? Shown{it.open.get(), &it.open->project.map.grid} : Shown{};
  };
  const Shown before = drawn(before_);
  const Shown after = drawn(after_);
  MapChange change{MapChange::Kind::map, "changed", name_, name_};
  if (before.grid == nullptr || after.grid == nullptr) {
    const TileGrid* only = before.grid != nullptr ? before.grid : after.grid;
    if (only == nullptr) return;
    change.status = after.grid == nullptr ? "removed" : before_.error ? "changed" : "added";
    change.box = only->box();
    change.remark = before_.error && after.grid != nullptr
                        ? "The old map cannot be read: " + before_.error->cause
                        : "It is " + only->size().text() + ".";
    add_picture(change, before, after, only->box());
    return diff_.changes.push_back(std::move(change));
  }
  if (before.grid->size() != after.grid->size())
    change.remark = fmt::format("The map was {}, and is now {}.", before.grid->size().text(),
                                after.grid->size().text());
  add_patches(before, after,
              changed_cells(before, after, before.grid->box().united(after.grid->box())), change);
}

void Comparer::compare_config(bool are_maps_the_same) {
  if (!before_.open || !after_.open) return;
  const size_t first = diff_.changes.size();
  const auto own_config = [](const MapVersion& it) {
    return it.side.name_of(path::with_extension(it.path, ".jsonc"));
  };
  std::set<std::string> names = configs_of(after_);
  for (const std::string& name : configs_of(before_))
    names.insert(name == own_config(before_) ? own_config(after_) : name);
  for (const std::string& name : names) {
    const std::string old_name = name == own_config(after_) ? own_config(before_) : name;
    const std::string old_text = meaning_of(before_.side.files, before_.side.path_of(old_name));
    const std::string new_text = meaning_of(after_.side.files, after_.side.path_of(name));
    // A game's code is no config, but it may hold the list of rooms. With the same code, it is
    // their files that have changed, and those are told.
    const bool has_other_rooms =
        path::has_extension(name, ".dme") && before_.side.codebases != after_.side.codebases &&
        before_.open->project.game_rooms.config != after_.open->project.game_rooms.config;
    if (old_text != new_text || has_other_rooms)
      diff_.changes.push_back({MapChange::Kind::config,
                               old_text.empty()   ? "added"
                               : new_text.empty() ? "removed"
                                                  : "changed",
                               name_, name});
    if (has_other_rooms)
      diff_.changes.back().remark = "The code that it includes lists other rooms.";
  }
  if (diff_.changes.size() == first) return;

  // The first try has no variants. An operation may work on what a variant brings, so the others
  // have some. Those count only if both sides paste the same ones.
  const int tries = are_maps_the_same ? 30 : 0;
  const Map& old_map = before_.open->project.map;
  const Map& new_map = after_.open->project.map;
  for (int number = 0; number <= tries; ++number) {
    const std::string seed = std::to_string(std::max(number, 1));
    const auto roll_of = [&](DrawnProject& open) {
      SteeredChooser chooser(seed, after_.open->request, painting(number > 0));
      Roll roll = open.roller.roll(chooser, open.request.options.values);
      roll.grid = open.finished(std::move(roll.grid));
      return roll;
    };
    const Roll old_roll = roll_of(*before_.open);
    const Roll new_roll = roll_of(*after_.open);
    if (old_roll.error || new_roll.error || variants_of(old_roll) != variants_of(new_roll))
      continue;
    const Shown before{before_.open.get(), &old_roll.grid};
    const Shown after{after_.open.get(), &new_roll.grid};
    std::vector<ChangedCell> cells = changed_cells(before, after, new_roll.grid.box());
    std::erase_if(cells, [&](const ChangedCell& cell) {
      return !old_map.grid.size().holds(cell.at) ||
             differs({cell.at, old_map.tile_at(cell.at), new_map.tile_at(cell.at)});
    });
    if (cells.empty()) continue;
    MapChange like = std::move(diff_.changes.back());
    diff_.changes.pop_back();
    like.remark = fmt::format("This is what the operations make with seed {} if all of them run{}.",
                              seed, number == 0 ? " and no site is filled" : "");
    return add_patches(before, after, cells, like);
  }
  for (size_t i = diff_.changes.size(); i-- > first;) {
    if (joins_earlier(diff_.changes[i]))
      diff_.changes.erase(diff_.changes.begin() + static_cast<ptrdiff_t>(i));
  }
}

}  // namespace mapgraft
