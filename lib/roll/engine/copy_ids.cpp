#include "roll/engine/copy_ids.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "map/value.hpp"

namespace mapgraft {

namespace {

constexpr std::string_view copy_var = "#copy";  // no .dmm can have this name

std::optional<size_t> copy_of(const Atom& atom) {
  const std::optional<int64_t> number = parse_integer(atom.var(copy_var).value_or(""));
  return number ? std::optional(static_cast<size_t>(*number)) : std::nullopt;
}

}  // namespace

const CopyIds::OwnIds& CopyIds::ids_of(const Copy& copy) {
  const auto [known, is_new] = ids_.try_emplace(copy.variant);
  if (!is_new || copy.insertion->shares_all_ids) return known->second;
  const Map& file = copy.variant->source->map;
  OwnIds& ids = known->second = find_own_ids(file.tiles, file.grid.cut(copy.variant->box), types_);
  std::erase_if(ids, [&](const auto& it) {
    const std::string& id = it.second.stem.empty() ? it.first.value : it.second.stem;
    return copy.insertion->shared_ids.contains(string_content(id).value_or(id));
  });
  return ids;
}

void CopyIds::add(const Insertion& insertion, const Variant& variant, TileGrid& piece) {
  const bool is_new_pool = pools_and_files_.insert(&insertion).second;
  const bool is_new_file = pools_and_files_.insert(variant.source).second;
  const Copy& copy = copies_.emplace_back(Copy{&insertion, &variant, !is_new_pool || !is_new_file});
  if (!copy.is_further || ids_of(copy).empty()) return;

  has_marked_any_ = true;
  const auto mark = [&](const Atom& atom) {
    if (!has_id(atom)) return std::string(atom.text);
    AtomDraft draft(atom);
    draft.set(copy_var, std::to_string(copies_.size() - 1));
    return draft.text();
  };
  std::map<TileId, TileId> marked;
  for (TileId& cell : piece.cells())
    cell = cached(marked, cell,
                  [&] { return tiles_.intern(with_atoms_changed(tiles_.text(cell), mark)); });
}

// Decides on the new ids, from all that the finished grid holds.
class CopyIds::Renamer {
 public:
  Renamer(CopyIds& owner, const std::vector<int>& tile_uses) : owner_(owner) {
    for (TileId tile = 0; tile < tile_uses.size(); ++tile) {
      if (tile_uses[tile] == 0) continue;
      for_each_atom(owner.tiles_.text(tile),
                    [&](const Atom& atom) { count(atom, tile_uses[tile]); });
    }
    for (size_t number = 0; number < owner.copies_.size(); ++number) {
      if (!owner.copies_[number].is_further) add_first_copy(number);
    }
    for (auto& [id, users] : users_) {
      if (!users.further.empty() && (id.is_camera_tag || !is_used_elsewhere(users)))
        number_copies(id, users);
    }
  }

  std::string renamed(const Atom& atom) const {
    const std::optional<size_t> copy = copy_of(atom);
    if (!copy) return std::string(atom.text);
    const OwnIds& own = owner_.ids_of(owner_.copies_[*copy]);
    std::string text;
    const char* copied = atom.text.data();
    for_each_id(atom, [&](std::string_view var, std::string_view value) {
      const auto id = own.find({std::string(value), var == camera_tag_var});
      if (id == own.end()) return;
      const std::string& stem = id->second.stem;
      const auto number = numbers_.find({*copy, stem.empty() ? id->first : LinkId{stem}});
      if (number == numbers_.end()) return;
      text.append(copied, value.data()).append(numbered_id(id->first, stem, number->second));
      copied = value.data() + value.size();
    });
    text.append(copied, atom.text.data() + atom.text.size());
    AtomDraft draft(Atom{atom.path, text});
    draft.erase(copy_var);
    return draft.text();
  }

 private:
  // Those of an id, together with the ids that a controller makes of it.
  struct Users {
    std::set<size_t> further;  // the further copies that have both its ends
    std::set<size_t> first;    // the same for the first copies
    int other_uses = 0;        // on the grid, and in no further copy
    int uses_by_first = 0;
  };

  void count(const Atom& atom, int times) {
    for_each_id(atom, [&](std::string_view var, std::string_view value) {
      const LinkId id{std::string(value), var == camera_tag_var};
      const std::optional<size_t> copy = copy_of(atom);
      Users& users = users_[id];
      if (!copy || !owner_.ids_of(owner_.copies_[*copy]).contains(id)) {
        users.other_uses += times;
      } else if (const std::string& stem = owner_.ids_of(owner_.copies_[*copy]).at(id).stem;
                 stem.empty()) {
        users.further.insert(*copy);
      } else {
        users_[{stem}].further.insert(*copy);
        parts_[stem].insert(id);
      }
    });
  }

  void add_first_copy(size_t number) {
    for (const auto& [id, own] : owner_.ids_of(owner_.copies_[number])) {
      const auto users = users_.find(id);
      if (users == users_.end()) continue;
      users->second.first.insert(number);
      users->second.uses_by_first += own.uses;
    }
  }

  bool is_used_elsewhere(const Users& users) const {
    const Copy& one = owner_.copies_[*users.further.begin()];
    const auto is_unrelated = [&](size_t number) {
      const Copy& other = owner_.copies_[number];
      return other.insertion != one.insertion && other.variant->source != one.variant->source;
    };
    return users.other_uses > users.uses_by_first ||
           std::ranges::any_of(users.first, is_unrelated) ||
           std::ranges::any_of(users.further, is_unrelated);
  }

  void number_copies(const LinkId& id, const Users& users) {
    const std::set<LinkId>& parts = parts_[id.is_camera_tag ? "" : id.value];
    const auto is_shared = [&](const LinkId& part) {
      return users_.at(part).other_uses > users_.at(part).uses_by_first;
    };
    if (std::ranges::any_of(parts, is_shared)) return;
    // If no first copy has it, the earliest that does is the first.
    bool keeps_id = users.other_uses == 0 || (users.first.empty() && users.further.size() == 1);
    int number = 1;
    for (const size_t copy : users.further) {
      if (std::exchange(keeps_id, false)) continue;
      const auto is_taken = [&](const LinkId& it, std::string_view stem) {
        return users_.contains({numbered_id(it, stem, number), it.is_camera_tag});
      };
      do {
        ++number;
      } while (is_taken(id, "") ||
               std::ranges::any_of(parts, [&](auto& it) { return is_taken(it, id.value); }));
      numbers_[{copy, id}] = number;
    }
  }

  CopyIds& owner_;
  std::map<LinkId, Users> users_;
  std::map<std::string, std::set<LinkId>> parts_;  // by their stem
  std::map<std::pair<size_t, LinkId>, int> numbers_;
};

void CopyIds::finish(TileGrid& grid) {
  if (!has_marked_any_) return;
  tiles_.flatten(grid);
  const Renamer renamer(*this, tiles_.uses_in(grid));
  const auto rename = [&](const Atom& atom) { return renamer.renamed(atom); };
  TileMemo().apply(grid, [&](TileId tile) {
    const std::string_view text = tiles_.text(tile);
    return contains(text, copy_var) ? tiles_.intern(with_atoms_changed(text, rename)) : tile;
  });
}

}  // namespace mapgraft
