#include "tools/edit/bake.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
#include "tools/edit/config_editor.hpp"
#include "tools/edit/edited_project.hpp"

namespace mapgraft {
namespace {

class Baker {
 public:
  Baker(const Files& files, const std::string& map_path, const EditOptions& options)
      : options_(options), open_(files, map_path, options.run, &code_), edits_(files, options) {}

  EditResult run() {
    const Roll roll = roll_picks_alone();
    for (const Choice& choice : roll.choices) note(choice);
    if (baked_.empty())
      throw Error(ErrorCode::pick, {open_.project.map_path},
                  "nothing is picked that has a site on the map as it is drawn",
                  "for a site inside another variant, pick that variant too");
    find_finished_operations();
    write_map(roll);
    require_picked_rolls();
    remove_operations();
    return edits_.finish();
  }

 private:
  const Insertion& find_operation(const std::string& name) const {
    std::vector<std::string> names;
    for (const auto& op : plan_.operations) {
      if (!std::holds_alternative<Inserts>(op->effect)) continue;
      names.push_back(op->info.name());
      if (name == names.back() || name == std::to_string(op->info.number))
        return insertion_of(op.get());
    }
    const char* without_any =
        has_roots(open_.project.map)
            ? "a module cannot be baked: paste it in a map editor, and delete its root"
            : "to bake one of the game's own rooms, write them as a config with `mapgraft import`";
    throw Error(ErrorCode::pick, {open_.project.map_path},
                fmt::format("the config has no insertion {} at its top level", in_quotes(name)),
                names.empty() ? without_any : suggest(name, {names.begin(), names.end()}));
  }

  // Each other operation is skipped, and so is each other site. A variant is not turned unless its
  // pick says so.
  Roll roll_picks_alone() {
    std::vector<Pick> picks;
    for (const auto& op : plan_.operations)
      picks.push_back({op->info.name(), std::nullopt, "none"});
    for (Pick pick : options_.run.picks) {
      if (!contains(pick.op, "/")) {
        const Insertion& insertion = find_operation(pick.op);
        const auto wanted = insertion.pool.resolve({ForcedChoice::Source::pick, pick.choice});
        if (!wanted && pick.choice != "none")
          ForcedChoice{}.fail("name the variant to bake, or none");
        if (wanted && !wanted->turn) pick.choice = insertion.pick_text(*wanted->variant, {});
        pick.op = insertion.op->info.name();
        wanted_[{&insertion, pick.site}] = wanted ? wanted->variant : nullptr;
      }
      picks.push_back(std::move(pick));
    }
    PickChooser chooser({open_.request.seed, open_.request.map_file_name()}, picks, nullptr, plan_);
    Roll roll = open_.roller.roll(chooser, options_.run.values);
    if (roll.error) throw Error(*roll.error);
    Warnings unused;
    chooser.require_all_used(unused);
    return roll;
  }

  void note(const Choice& choice) {
    auto wanted = wanted_.find({choice.insertion, choice.site});
    if (wanted == wanted_.end()) wanted = wanted_.find({choice.insertion, std::nullopt});
    if (wanted == wanted_.end()) return;
    if (choice.variant != wanted->second)
      ForcedChoice{}.fail(fmt::format("the variant {} can fill only one of the sites",
                                      in_quotes(wanted->second->name)),
                          "name each site, as in OP@X,Y,Z=VARIANT");
    baked_.push_back(&choice);
  }

  // Null if that site is not baked.
  const Choice* baked_at(const Insertion* insertion, std::optional<Coord> at) const {
    const auto found = std::ranges::find_if(
        baked_, [&](const Choice* it) { return it->insertion == insertion && it->site == at; });
    return found == baked_.end() ? nullptr : *found;
  }

  // Whether a site can still come. One that a baked site's variant brings is either on the map from
  // now on, or never comes.
  bool may_still_come(const PossibleSite& site, size_t depth = 0) const {
    if (depth == site.route.size()) return true;
    const RoutePick& step = site.route[depth];
    const Choice* choice = baked_at(step.insertion, step.site);
    return choice == nullptr ||
           (choice->variant == step.variant && may_still_come(site, depth + 1));
  }

  // Those that had sites and have none left.
  void find_finished_operations() {
    for (const auto& op : plan_.operations) {
      if (!std::holds_alternative<Inserts>(op->effect)) continue;
      const Insertion& insertion = insertion_of(op.get());
      const std::vector<const PossibleSite*> sites = sites_of(open_, insertion);
      const auto is_left = [&](const PossibleSite* site) {
        return baked_at(&insertion, site->site.at) == nullptr &&
               (site->other_route || may_still_come(*site));
      };
      if (!sites.empty() && std::ranges::none_of(sites, is_left)) finished_.push_back(&insertion);
    }
  }

  // A marker that another operation still looks for stays.
  bool is_spent_marker(const Atom& atom, Coord at) const {
    bool is_site = false;
    for (const Insertion* insertion : plan_.insertions) {
      if (!insertion->marker.fits(atom)) continue;
      if (!is_among(insertion, finished_) && baked_at(insertion, at) == nullptr) return false;
      is_site = true;
    }
    return is_site ||
           (!plan_.insert_markers.contains(atom.path) && plan_.other_markers.contains(atom.path));
  }

  // No roll will remove the helpers of the finished operations, so they go from the whole map.
  void remove_helpers(Map& map) const {
    std::set<const Operation*> finished;
    for (const Insertion* insertion : finished_) finished.insert(insertion->op);
    const Removals before = removals_of(plan_), after = removals_of(plan_, finished);
    if (before.helpers == after.helpers) return;
    TileMemo().apply(map.grid, [&](TileId tile) {
      const std::string_view text = map.tiles.text(tile);
      const std::string kept = with_atoms_changed(text, [&](const Atom& atom) {
        const bool goes = before.has_helper(atom) && !after.has(atom) &&
                          !plan_.insert_markers.contains(atom.path);
        return goes ? "" : atom.text;
      });
      return kept == text ? tile : map.tiles.intern(kept);
    });
  }

  void write_map(const Roll& roll) {
    const Map& map = open_.project.map;
    Map wanted = map.shallow_copy();
    const auto bake_cell = [&](Coord at) {
      const std::string tile = without_turns(open_.editor.tiles.flat_text(roll.grid[at]));
      wanted.grid[at] = wanted.tiles.intern(with_atoms_changed(
          tile, [&](const Atom& atom) { return is_spent_marker(atom, at) ? "" : atom.text; }));
    };
    std::vector<std::string> told;
    for (const Choice* choice : baked_) {
      const Coord site = choice->site.value_or(Coord{});
      if (map.grid.size().holds(site)) bake_cell(site);
      if (choice->variant != nullptr) choice->box.for_each(bake_cell);
      told.push_back(fmt::format(
          "{} at ({})",
          choice->variant != nullptr ? in_quotes(choice->variant->name) : "the room as drawn",
          site.text()));
    }
    remove_helpers(wanted);
    edits_.write_map(open_.request, open_.project.map_path, map, wanted, joined(told, ", "));
  }

  // The finished operations are left out and not yet removed, so that the others keep their dice.
  void require_picked_rolls() {
    std::vector<Pick> picked;
    for (const Pick& pick : options_.run.picks) {
      if (contains(pick.op, "/")) picked.push_back(pick);
    }
    for (const Choice* choice : baked_)
      picked.push_back({choice->label, choice->site,
                        choice->variant != nullptr
                            ? choice->insertion->pool.pick_text(*choice->variant, choice->turn)
                            : "none"});
    FailedOperations left_out;
    for (const Insertion* insertion : finished_) left_out.add_label(insertion->op->info.name());
    OpenProject after(edits_.files(), open_.project.map_path, options_.run, &code_);
    const std::optional<RollDifference> difference =
        find_different_roll(open_, after, picked, left_out);
    if (!difference) return;
    throw Error(ErrorCode::config, baked_[0]->op->info.where,
                fmt::format("the baked map would not roll as this pick does: with the seed {}, the "
                            "cell ({}) differs",
                            difference->seed, difference->at.text()),
                "another choice changes that cell, or depends on this one by a tag, a singleton, "
                "a turn or an id that both rooms have; pick that too, or remove the tie");
  }

  void remove_operations() {
    if (finished_.empty()) return;
    const std::string& config = finished_[0]->op->info.where.file;
    const auto without_them = [&](std::string text) {
      // From the last, so that the places of the others hold.
      for (auto it = finished_.rbegin(); it != finished_.rend(); ++it)
        text = apply_edits(text, edits_to_remove(Source(config, text), (*it)->op->info.where));
      return text;
    };
    const auto name_of_it = [](const Insertion* it) { return in_quotes(it->op->info.name()); };
    edit_config(edits_, open_.request, config, without_them,
                "removed " + joined(list_of(finished_, name_of_it), ", "));
    tell_of_what_is_left();
  }

  void tell_of_what_is_left() {
    std::set<std::string> unused;
    for_each_variant(plan_, [&](const Insertion* insertion, const Variant& variant) {
      if (is_among(insertion, finished_)) unused.insert(variant.source->path);
    });
    for_each_variant(plan_, [&](const Insertion* insertion, const Variant& variant) {
      if (!is_among(insertion, finished_)) unused.erase(variant.source->path);
    });
    for (const std::string& file : unused)
      edits_.say(fmt::format("kept {}, which this map no longer uses", path::normal(file)));
    for (const auto& op : plan_.operations) {
      const bool is_finished = is_among(op.get(), finished_, &Insertion::op);
      if (op->info.id.empty() && !is_finished && op->info.number > finished_[0]->op->info.number)
        edits_.warnings.add(op->info.where,
                            "this operation has no id and moves up, so a seed may give it other "
                            "choices than before");
    }
  }

  const EditOptions& options_;
  CodebaseCache code_;
  OpenProject open_;
  Edits edits_;
  const Plan& plan_ = open_.project.plan;
  std::map<std::pair<const Insertion*, std::optional<Coord>>, const Variant*>
      wanted_;  // null for none
  std::vector<const Choice*> baked_;
  std::vector<const Insertion*> finished_;  // in the config's order
};

}  // namespace

EditResult plan_bake(const Files& files, const std::string& map_path, const EditOptions& options) {
  if (options.run.picks.empty() || options.run.replay)
    throw Error(ErrorCode::argument, {},
                "a bake takes one or more picks, such as warehouse=garden, and no replay");
  return Baker(files, map_path, options).run();
}

}  // namespace mapgraft
