#include "tools/diff/side.hpp"

#include "base/path.hpp"

namespace mapgraft {
namespace {

struct Candidate {
  std::string name;
  Map map;
};

// Those that this side has, and the other lacks.
std::vector<Candidate> only_in(const DiffSide& side, const DiffSide& other,
                               const std::set<std::string>& maps) {
  constexpr size_t most = 100;
  std::vector<Candidate> found;
  for (const std::string& name : maps) {
    if (found.size() == most || other.files.kind(other.path_of(name)) != FileKind::missing)
      continue;
    try {
      Warnings unused;
      found.push_back({name, read_dmm(Source::read(side.files, side.path_of(name)), unused)});
    } catch (const Error&) {
      continue;  // its own comparison will say what is wrong
    }
  }
  return found;
}

// The share of cells that are alike, in hundredths. A map's commonest tile, such as space, says
// nothing, so cells that have it in both are not counted.
uint64_t likeness(const Map& a, const Map& b) {
  if (a.grid.size() != b.grid.size()) return 0;
  const std::vector<int> uses = a.tiles.uses_in(a.grid);
  const auto commonest = static_cast<TileId>(std::ranges::max_element(uses) - uses.begin());
  uint64_t same = 0, counted = 0;
  for (size_t i = 0; i < a.grid.cells().size(); ++i) {
    const bool is_same = a.tiles.text(a.grid.cells()[i]) == b.tiles.text(b.grid.cells()[i]);
    if (is_same && a.grid.cells()[i] == commonest) continue;
    ++counted;
    same += is_same ? 1 : 0;
  }
  return counted == 0 ? 100 : 100 * same / counted;
}

}  // namespace

std::string DiffSide::name_of(const std::string& path) const {
  std::string name = path::relative(files.absolute(path), files.absolute(top));
  const auto renamed = new_names.find(name);
  return renamed == new_names.end() ? name : renamed->second;
}

std::string DiffSide::path_of(const std::string& name) const {
  const auto renamed =
      std::ranges::find_if(new_names, [&](const auto& it) { return it.second == name; });
  return path::join(top, renamed == new_names.end() ? name : renamed->first);
}

void find_renames(DiffSide& before, const DiffSide& after, const std::set<std::string>& maps) {
  std::vector<Candidate> gone = only_in(before, after, maps);
  if (gone.empty()) return;
  for (const Candidate& come : only_in(after, before, maps)) {
    uint64_t best = 50;
    auto match = gone.end();
    for (auto it = gone.begin(); it != gone.end(); ++it) {
      const uint64_t like = likeness(it->map, come.map);
      if (like <= best) continue;
      best = like;
      match = it;
    }
    if (match == gone.end()) continue;
    before.new_names[match->name] = come.name;
    before.new_names[path::with_extension(match->name, ".jsonc")] =
        path::with_extension(come.name, ".jsonc");
    gone.erase(match);
  }
}

}  // namespace mapgraft
