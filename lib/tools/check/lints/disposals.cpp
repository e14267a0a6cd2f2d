// disposal-flow, and unwired for bins.
#include <bit>

#include "tools/check/comparison.hpp"
#include "tools/play/flow.hpp"

namespace mapgraft::lint {

constexpr Lint disposal_flow{
    .name = "disposal-flow",
    .topic = Topic::play,
    .means =
        "What was put into a bin reached an outlet, or mail reached the office of its tag, and now "
        "does not.",
    .fix = "Turn the junction or the trunk the right way, close the gap, or put the sorter back.",
    .level = WarningPolicy::Level::warning,
    .reach = Lint::Reach::map,
    .is_about_wiring = true};

namespace {

using End = Flow::End;
using Tags = std::set<std::string_view>;

// All on a cell that can bear on the flow.
auto plumbing_of(const Cell& cell) {
  std::vector<std::tuple<Ends, int, Chute, bool>> parts;
  cell.for_each_part([&](const Part& part) {
    const bool is_pipe = part.link && part.link->network == Network::disposals;
    const bool is_fork = is_pipe && std::popcount(part.link->ends) > 2;
    if (is_pipe || part.chute != Chute::none)
      parts.emplace_back(is_pipe ? part.link->ends : 0, is_fork ? part.link->dir : 0, part.chute,
                         part.controls.sorts_mail);
  });
  std::ranges::sort(parts);
  return std::pair(parts, mail_tags_on(cell));
}

std::string text_of(const End& end) {
  switch (end.kind) {
    case End::Kind::no_trunk: return "stays in it, since it has no trunk";
    case End::Kind::spill: return fmt::format("falls out of the pipe at ({})", end.at.text());
    case End::Kind::loop: return "goes round for ever";
    case End::Kind::bin: return fmt::format("comes out of the bin at ({})", end.at.text());
    default: return fmt::format("comes out of the outlet at ({})", end.at.text());
  }
}

class FlowChecker {
 public:
  explicit FlowChecker(Comparison& maps)
      : maps_(maps),
        old_world_(maps.drawn.world),
        new_world_(maps.rolled.world),
        before_(old_world_),
        after_(new_world_) {}

  void run() {
    for (const Coord at : maps_.changed) {
      if (plumbing_of(old_world_[at]) == plumbing_of(new_world_[at])) continue;
      replumbed_.insert(at);
      maps_.share_line("disposals", at);
      if (bin_on(new_world_[at]) != nullptr) bins_.insert(at);
    }
    survey(maps_.drawn[Network::disposals], old_tags_);
    survey(maps_.rolled[Network::disposals], new_tags_);
    for (const Coord bin : bins_) {
      if (bin_on(old_world_[bin]) == nullptr) continue;
      const Flow::Outcome rubbish = before_.follow(bin, "");
      known_ends_.insert(rubbish.begin(), rubbish.end());
      if (bin_on(new_world_[bin]) != nullptr && !has_lost_rubbish(bin, rubbish))
        examine_mail(bin, rubbish);
    }
    for (const Coord bin : bins_) {
      if (bin_on(old_world_[bin]) == nullptr) examine_new(bin);
    }
    maps_.effort += 100 * (before_.steps() + after_.steps());
  }

 private:
  // Finds the bins and the tags on the pipes that lead through a changed cell.
  void survey(Graph& pipes, Tags& tags) {
    std::set<size_t> components;
    for (const Coord at : replumbed_)
      pipes.for_each_node(at, [&](Node node) { components.insert(pipes.component_of(node)); });
    for (const size_t component : components) {
      for (const Node& node : pipes.nodes_of(component)) {
        const Cell& cell = pipes.world()[node.at];
        if (bin_on(cell) != nullptr) bins_.insert(node.at);
        for (const std::string_view tag : mail_tags_on(cell)) tags.insert(tag);
        for (const Part* helper : cell.helpers) {
          for (const std::string& tag : helper->controls.mail_tags)
            names_.try_emplace(tag, helper->path);
        }
      }
    }
  }

  bool has_lost_rubbish(Coord bin, const Flow::Outcome& old) {
    const End now = *after_.follow(bin, "").begin();
    const End was = *old.begin();
    // Mail goes round a ring until a sorter takes it out, and rubbish may be meant to fall out.
    if (now.kind >= was.kind) return false;
    if (now.kind == End::Kind::no_trunk) {
      report_unwired(bin, now);
    } else {
      report(bin, "", now, "rubbish",
             was.arrives() && was.at != now.at
                 ? fmt::format(", and no longer reaches ({})", was.at.text())
                 : "");
    }
    return true;
  }

  void examine_mail(Coord bin, const Flow::Outcome& rubbish) {
    std::map<std::string_view, End> offices;
    for (const std::string_view tag : old_tags_) {
      const Flow::Outcome old = before_.follow(bin, tag);
      if (old != rubbish && old.size() == 1 && old.begin()->arrives())
        offices.emplace(tag, *old.begin());
    }
    for (const auto& [tag, office] : offices) {
      const Flow::Outcome now = after_.follow(bin, tag);
      const auto astray = std::ranges::find_if(now, [&, &office = office](const End& it) {
        return it.at != office.at || !it.arrives();
      });
      if (astray == now.end()) continue;
      const bool is_office_gone = chute_on(new_world_[office.at]) == nullptr;
      const bool is_elsewhere =
          astray->arrives() && !rubbish.contains(*astray) &&
          std::ranges::none_of(offices, [&](const auto& it) { return it.second == *astray; });
      if (is_elsewhere || (is_office_gone && astray->kind != End::Kind::spill) ||
          is_renamed(bin, tag, office))
        continue;
      report(bin, tag, *astray, "mail for " + in_quotes(names_.try_emplace(tag, tag).first->second),
             fmt::format(", and no longer reaches ({})", office.at.text()));
    }
  }

  // Whether a new tag leads to the office, which does not itself ask for the old one.
  bool is_renamed(Coord bin, std::string_view tag, const End& office) {
    const Part* chute = chute_on(new_world_[office.at]);
    if (chute == nullptr || is_among(tag, chute->controls.mail_tags)) return false;
    const Part* old_chute = chute_on(old_world_[office.at]);
    return chute->controls.mail_tags != old_chute->controls.mail_tags ||
           std::ranges::any_of(new_tags_, [&](std::string_view it) {
             return !old_tags_.contains(it) && after_.follow(bin, it).contains(office);
           });
  }

  void examine_new(Coord bin) {
    const End end = *after_.follow(bin, "").begin();
    const bool is_mail_ring = end.kind == End::Kind::loop && !new_tags_.empty();
    if (!end.arrives() && !is_mail_ring && !known_ends_.contains(end) && !may_be_meant(end))
      report_unwired(bin, end);
  }

  // A mapper may end a line in a bare trunk, or over space. And a piece of a map is joined to the
  // rest only when it is loaded.
  bool may_be_meant(const End& end) const {
    const auto is_outside = [&](Step to) {
      return !new_world_.holds(end.at.moved(to)) || new_world_[end.at.moved(to)].has(Role::space);
    };
    return end.kind == End::Kind::spill &&
           (end.is_at_a_trunk || std::ranges::any_of(four_ways, is_outside));
  }

  void report_unwired(Coord bin, const End& end) {
    const std::string_view path = bin_on(new_world_[bin])->path;
    const std::string what = end.kind == End::Kind::no_trunk
                                 ? "with no trunk under it"
                                 : "with no outlet: what is put into it " + text_of(end);
    maps_.problems.push_back(
        {&unwired, bin, fmt::format("leaves {} at ({}) {}", path, bin.text(), what), {bin}, path});
  }

  // The changed cell at which the new way leaves the old one for good, or else the last on it.
  Coord blame(Coord bin, std::string_view tag, const End& end) {
    std::vector<Coord> old_path, new_path;
    before_.follow(bin, tag, &old_path);
    after_.follow(bin, tag, &new_path);
    const auto is_replumbed = [&](Coord at) { return replumbed_.contains(at); };
    const auto is_by_the_spill = [&](Coord at) {
      return end.kind == End::Kind::spill && is_replumbed(at) &&
             Box{end.at, {}}.widened(1).holds(at);
    };
    if (const auto at = std::find_if(new_path.rbegin(), new_path.rend(), is_by_the_spill);
        at != new_path.rend())
      return *at;
    const std::set<Coord> on_old_path(old_path.begin(), old_path.end());
    const auto is_on_both = [&](Coord at) { return is_replumbed(at) && on_old_path.contains(at); };
    const auto at = std::find_if(new_path.rbegin(), new_path.rend(), is_on_both);
    return at != new_path.rend() ? *at : *replumbed_.begin();
  }

  void report(Coord bin, std::string_view tag, const End& end, const std::string& thing,
              const std::string& loss) {
    if (end.kind == End::Kind::spill && !told_spills_.insert(end.at).second) return;
    known_ends_.insert(end);
    const Coord at = blame(bin, tag, end);
    if (!blamed_.insert(at).second) return;
    const std::string what = fmt::format("breaks the flow at ({}): {} from the bin at ({}) {}{}",
                                         at.text(), thing, bin.text(), text_of(end), loss);
    maps_.problems.push_back({&disposal_flow, at, what, {at}, tag});
  }

  Comparison& maps_;
  const World& old_world_;
  const World& new_world_;
  Flow before_;
  Flow after_;
  std::set<Coord> replumbed_;
  std::set<Coord> bins_;
  Tags old_tags_;
  Tags new_tags_;
  std::map<std::string_view, std::string_view>
      names_;                 // of tags: a helper's path says more than a number
  Flow::Outcome known_ends_;  // those of the old map, and those that are told
  std::set<Coord> blamed_;
  std::set<Coord> told_spills_;
};

}  // namespace

extern const Detector disposals_detector{
    .lints = {&disposal_flow}, .helps_with = {&unwired}, .compare = [](Comparison& maps) {
      FlowChecker(maps).run();
    }};

}  // namespace mapgraft::lint
