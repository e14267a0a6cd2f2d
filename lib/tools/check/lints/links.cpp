// link-broken and id-clash.
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint link_broken{
    "link-broken",
    Topic::play,
    "A button, a door, a conveyor or the like loses the other end of its `id`, or is added with "
    "none. Or a mapping helper has nothing on its cell to work on.",
    "Give both ends the same id, or remove the end that is left.",
    WarningPolicy::Level::warning,
    Lint::Reach::map};
constexpr Lint id_clash{"id-clash",
                        Topic::play,
                        "A new `id` also matches a button or a door elsewhere on the map, or a new "
                        "camera has the tag of another.",
                        "Choose an id or a tag that the map does not use.",
                        WarningPolicy::Level::warning,
                        Lint::Reach::map};

namespace {

using LinkEnds = std::vector<IdEnd>;
using Census = DrawnMap::Census;

Linking linking_of(const IdEnd& end) { return end.part->controls.linking; }

const IdEnd* find_end(const LinkEnds& ends, std::string_view id, Linking linking) {
  const auto found = std::ranges::find_if(ends, [&](const IdEnd& it) {
    return linking_of(it) == linking && is_among(id, it.part->controls.ids);
  });
  return found == ends.end() ? nullptr : &*found;
}

bool has_control(const LinkEnds& ends) { return is_among(Linking::control, ends, linking_of); }
bool has_target(const LinkEnds& ends) {
  return std::ranges::any_of(ends,
                             [](const IdEnd& it) { return linking_of(it) != Linking::control; });
}
// A computer, or a mass driver behind its door, may do a button's work.
bool may_have_control(const LinkEnds& ends) {
  return std::ranges::any_of(ends, [&](const IdEnd& it) {
    return linking_of(it) == Linking::control || linking_of(it) == Linking::none ||
           it.part->role != ends[0].part->role;
  });
}

class LinkChecker {
 public:
  explicit LinkChecker(Comparison& maps)
      : maps_(maps), before_(maps.drawn.world), after_(maps.rolled.world) {}

  void run() {
    for (const Coord at : maps_.changed) {
      note_ids(at, before_[at], after_[at]);
      note_ids(at, after_[at], before_[at]);
      after_[at].for_each_part([&](const Part& part) {
        if (part.role == Role::marker) examine_helper(at, part);
        if (!part.controls.camera_tag.empty()) examine_camera(at, part);
      });
    }
    for (const auto& [id, cells] : touched_) {
      const LinkEnds old = maps_.drawn.census().ends_of(id, &Census::ids);
      const LinkEnds now = maps_.ends_in_roll(id, &Census::ids);
      examine_link(id, old, now, cells);
      examine_clash(id, old, now);
    }
    for (const Coord at : maps_.changed) {
      for (const Part* part : after_[at].objects) examine_if_nameless(at, *part);
    }
  }

 private:
  static bool has_end(const Cell& cell, const Part& like, const std::string& id) {
    return cell.find([&](const Part& it) {
      return it.controls.linking == like.controls.linking &&
             (is_among(id, it.controls.ids) || is_among(id, it.controls.other_ids));
    }) != nullptr;
  }

  // Those that the one cell has and the other lacks.
  void note_ids(Coord at, const Cell& one, const Cell& other) {
    one.for_each_part([&](const Part& part) {
      for (const auto* ids : {&part.controls.ids, &part.controls.other_ids}) {
        for (const std::string& id : *ids) {
          if (has_end(other, part, id)) continue;
          touched_[id].push_back(at);
          if (part.controls.linking != Linking::none && id != default_id)
            maps_.shared.emplace_back(id, at);
        }
      }
    });
  }

  void add(const Lint& lint, Coord at, std::string what, std::vector<Coord> causes,
           std::string_view subject) {
    maps_.problems.push_back({&lint, at, std::move(what), std::move(causes), subject});
  }

  void examine_link(std::string_view id, const LinkEnds& old, const LinkEnds& now,
                    const std::vector<Coord>& cells) {
    const auto report = [&](const IdEnd& end, std::string_view lack) {
      told_.insert(id);
      add(link_broken, end.at,
          fmt::format("leaves {} at ({}) with {} that has its id, {}", end.part->path,
                      end.at.text(), lack, id),
          cells, id);
    };
    const bool was_whole = has_control(old) && has_target(old);
    if (id == default_id && !was_whole) return;
    const IdEnd* control = find_end(now, id, Linking::control);
    // A button whose type has the id may find its machine by a var that only that machine has.
    if (control != nullptr && !has_target(now) &&
        (was_whole || (!has_control(old) && !control->part->controls.has_id_of_its_type)))
      return report(*control, "nothing to work");
    const IdEnd* driven = find_end(now, id, Linking::driven);
    const IdEnd* target = driven != nullptr ? driven : find_end(now, id, Linking::answers);
    if (target == nullptr || has_control(now)) return;
    const bool is_new =
        driven != nullptr && !may_have_control(now) && (old.empty() || may_have_control(old));
    if (was_whole || is_new) report(*target, "no button or switch");
  }

  // What is put in place of a linked thing, or a new button or shutter, and has no id of its own.
  void examine_if_nameless(Coord at, const Part& part) {
    const Controls& own = part.controls;
    if (own.linking == Linking::none || own.linking == Linking::ladder ||
        (own.has_any_id() && !own.lacks_id))
      return;
    const auto is_alike = [&](const Part& it) {
      return it.controls.linking == own.linking && it.role == part.role;
    };
    const Part* old = before_[at].find(is_alike);
    if (old == nullptr) {
      if (own.linking == Linking::control && own.lacks_id && own.ids.empty() &&
          !maps_.drawn.census().without_id.contains(part.path))
        add(link_broken, at, fmt::format("adds {} with no id, so that it works nothing", part.path),
            {at}, part.path);
      // If others of its type do without, the game has its own way to open them.
      if (part.role == Role::shutter && part.holds_air != 0 && own.lacks_id &&
          !maps_.drawn.census().without_id.contains(part.path) &&
          (own.ids.empty() || !has_control(maps_.ends_in_roll(default_id, &Census::ids))))
        add(link_broken, at,
            fmt::format("adds {} with no id, so that no button opens it", part.path), {at},
            part.path);
      return;
    }
    for (const std::string& id : old->controls.ids) {
      if (has_end(after_[at], *old, id) || told_.contains(id)) continue;
      const LinkEnds now = maps_.ends_in_roll(id, &Census::ids);
      const bool has_moved = std::ranges::any_of(now, [&](const IdEnd& it) {
        return linking_of(it) == own.linking && !has_end(before_[it.at], *it.part, id);
      });
      if (!has_moved && (own.linking == Linking::control ? has_target(now) : has_control(now)))
        add(link_broken, at,
            fmt::format("takes the id {} off {}, though its other end is still there", id,
                        part.path),
            {at}, id);
    }
  }

  void examine_helper(Coord at, const Part& helper) {
    if (after_[at].meets_needs_of(helper) ||
        (before_[at].has_type(helper.path) && !before_[at].meets_needs_of(helper)))
      return;
    add(link_broken, at, fmt::format("leaves {} on a cell with no {}", helper.path, *helper.needs),
        {at}, helper.path);
  }

  // An id that moves, or that gains an end beside the others, is no clash.
  void examine_clash(std::string_view id, const LinkEnds& old, const LinkEnds& now) {
    if (id == default_id) return;
    LinkEnds kept, added;
    for (const IdEnd& end : now) {
      if (linking_of(end) == Linking::none || linking_of(end) == Linking::ladder) continue;
      (has_end(before_[end.at], *end.part, std::string(id)) ? kept : added).push_back(end);
    }
    if (added.empty() || !has_control(kept) || !has_target(kept)) return;
    const auto is_near = [&](int margin) {
      return std::ranges::any_of(added, [&](const IdEnd& end) {
        return std::ranges::any_of(old, [&](const IdEnd& it) {
          return Box{end.at, {}}.widened(margin).holds(it.at);
        });
      });
    };
    const auto shares_an_area = [&](const IdEnd& it) {
      return before_[it.at].area == after_[added[0].at].area;
    };
    const auto had_other_id = [&](const IdEnd& end) {
      return before_[end.at].find([&](const Part& it) {
        return it.path == end.part->path && it.controls.has_any_id();
      }) != nullptr;
    };
    constexpr int beside = 2, in_sight = 7;
    const bool is_whole = has_control(added) && has_target(added);
    const bool is_apart = !is_near(is_whole ? beside : in_sight) &&
                          (is_whole || std::ranges::none_of(old, shares_an_area));
    // A mapper may mean to add a button far from its doors, or a door to a lockdown.
    if (!is_apart || (maps_.is_plain && !is_whole && std::ranges::none_of(added, had_other_id)))
      return;
    add(id_clash, added[0].at,
        fmt::format("gives {} the id {}, which {} at ({}) in {} has too", added[0].part->path, id,
                    kept[0].part->path, kept[0].at.text(), after_[kept[0].at].area),
        list_of(added, &IdEnd::at), id);
  }

  void examine_camera(Coord at, const Part& camera) {
    const std::string& tag = camera.controls.camera_tag;
    if (before_[at].find([&](const Part& it) { return it.controls.camera_tag == tag; }) != nullptr)
      return;
    maps_.shared.emplace_back(tag, at);
    const LinkEnds now = maps_.ends_in_roll(tag, &Census::camera_tags);
    if (now.size() < 2 || maps_.drawn.census().ends_of(tag, &Census::camera_tags).size() > 1 ||
        !told_tags_.insert(tag).second)
      return;
    const IdEnd& other = now[0].at == at ? now[1] : now[0];
    add(id_clash, at,
        fmt::format("gives a camera the tag {}, which the one at ({}) has too", tag,
                    other.at.text()),
        {at}, tag);
    if (maps_.is_changed(other.at) && maps_.patch_at(other.at) != maps_.patch_at(at))
      maps_.problems.back().allies = {other.at};
  }

  Comparison& maps_;
  const World& before_;
  const World& after_;
  std::map<std::string_view, std::vector<Coord>> touched_;  // the cells that gain or lose each id
  std::set<std::string_view> told_;
  std::set<std::string_view> told_tags_;
};

}  // namespace

extern const Detector links_detector{.lints = {&link_broken, &id_clash},
                                     .compare = [](Comparison& maps) { LinkChecker(maps).run(); }};

}  // namespace mapgraft::lint
