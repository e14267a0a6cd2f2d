// power-cut and pipe-cut. Each run of links that a roll takes away leaves loose ends, and those
// must still be joined to each other, near by or a long way round.
#include <algorithm>

#include "base/text.hpp"
#include "base/union_find.hpp"
#include "tools/check/comparison.hpp"
#include "tools/play/flow.hpp"

namespace mapgraft::lint {

constexpr Lint power_cut{
    .name = "power-cut",
    .topic = Topic::play,
    .means = "Two cables or machines that were connected are no longer connected by any route.",
    .fix = "Continue the cable through the variant, or leave noop turfs over it.",
    .is_about_wiring = true};
constexpr Lint pipe_cut{
    .name = "pipe-cut",
    .topic = Topic::play,
    .means =
        "Two pipes that were connected are no longer connected by any route, or a "
        "vent has been moved off its pipe. Disposal pipes carry things in one "
        "direction, so a cut in one is reported even if there is another route.",
    .fix = "Continue the pipe through the variant, with the same `dir` and layer.",
    .is_about_wiring = true};

namespace {

class CutFinder {
 public:
  CutFinder(Comparison& maps, Network network, const Lint* lint, std::string_view noun)
      : maps_(maps),
        before_(maps.drawn[network]),
        after_(maps.rolled[network]),
        network_(network),
        lint_(lint),
        noun_(noun) {}

  void run() {
    for (const Coord at : maps_.changed) {
      before_.for_each_node(at, [&](Node node) {
        if (is_lost(node) && !seen_.contains({at, node.link})) examine(loss_around(node));
      });
      bool has_new_link = false;
      after_.for_each_node(
          at, [&](Node node) { has_new_link = has_new_link || !before_.find(at, *node.link); });
      if (has_new_link) maps_.strengthened.emplace_back(network_, at);
    }
    std::vector<std::vector<Coord>> allies = find_allies();
    for (size_t i = 0; i < cuts_.size(); ++i) report(cuts_[i], std::move(allies[i]));
    for (const Patch& patch : maps_.patches) {
      if (patch.precedents != nullptr) hold_to_precedents(patch);
    }
  }

 private:
  struct Loss {
    std::vector<Node> lost;  // in the drawn map
    Join loose_ends;
    std::pair<Node, Node> gap{};
  };

  bool is_lost(Node node) const { return !after_.find(node.at, *node.link); }

  // A pipe or a machine that is still on its cell, but faces another way.
  std::optional<Node> find_turned(Node lost) const {
    if (network_ == Network::cables) return std::nullopt;
    std::optional<Node> turned;
    after_.for_each_node(lost.at, [&](Node node) {
      if (node.link->path == lost.link->path && !before_.find(node.at, *node.link)) turned = node;
    });
    return turned;
  }

  // The APC that takes over from a lost one.
  std::optional<Node> find_moved_apc(Node lost) const {
    const std::vector<std::string_view>& areas = maps_.drawn.world[lost.at].powers;
    if (network_ != Network::cables || !lost.link->is_machine || areas.empty()) return std::nullopt;
    for (const auto& [area, at] : maps_.apc_changes) {
      if (area == areas[0] && maps_.rolled.world[at].has(Role::apc))
        return after_.find(at, *lost.link);
    }
    return std::nullopt;
  }

  // A vent or a scrubber that takes over from a lost one, if none of them has a pipe out of the
  // box.
  std::optional<Node> find_stranded_vent(Node lost) {
    const std::string_view path = lost.link->path;
    const Patch* patch = lost.link->is_vent() ? maps_.patch_at(lost.at) : nullptr;
    if (patch == nullptr) return std::nullopt;
    const auto [known, is_new] = stranded_vents_.try_emplace({patch, path});
    std::optional<Node>& vent = known->second;
    if (!is_new) return vent;
    Graph nearby(maps_.rolled.world, network_, patch->box.widened(1));
    std::set<size_t> components;
    patch->box.for_each([&](Coord at) {
      nearby.for_each_node(at, [&](Node node) {
        if (node.link->path != path || before_.find(at, *node.link)) return;
        vent = node;
        components.insert(nearby.component_of(node));
      });
    });
    const auto is_outside = [&](const Node& node) { return !patch->box.holds(node.at); };
    for (const size_t component : components) {
      if (std::ranges::any_of(nearby.nodes_of(component), is_outside)) vent.reset();
    }
    return vent;
  }

  // Whether the drawn map's network leads from this node out of its site.
  bool led_out(Node node) {
    const Patch* patch = maps_.patch_at(node.at);
    Graph nearby(maps_.drawn.world, network_, patch->box.widened(1));
    return std::ranges::any_of(nearby.nodes_of(nearby.component_of(node)),
                               [&](const Node& it) { return !patch->box.holds(it.at); });
  }

  Loss loss_around(Node start) {
    Loss loss;
    const auto add = [&](Node node) {
      if (!is_lost(node)) {
        loss.loose_ends.push_back(node);
      } else if (seen_.emplace(node.at, node.link).second) {
        loss.lost.push_back(node);
      }
    };
    add(start);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows while it is read
    for (size_t i = 0; i < loss.lost.size(); ++i) before_.for_each_neighbour(loss.lost[i], add);
    // Of a few links that are laid anew, none can be told to be one that was there.
    if (loss.lost.size() == 1) {
      if (const std::optional<Node> turned = find_turned(start)) loss.loose_ends.push_back(*turned);
    }
    for (const Node& node : loss.lost) {
      if (const std::optional<Node> moved = find_moved_apc(node)) loss.loose_ends.push_back(*moved);
      if (const std::optional<Node> vent = find_stranded_vent(node); vent && led_out(node))
        loss.loose_ends.push_back(*vent);
    }
    return loss;
  }

  static int count_neighbours(const Graph& graph, Node node) {
    int count = 0;
    graph.for_each_neighbour(node, [&](Node) { ++count; });
    return count;
  }

  // A mapper often means to part a network. It is taken for a slip only if the gap is short, if its
  // ends are left loose, and if the pieces cannot each stand alone. What is left with no supply is
  // `unwired` as well.
  bool does_harm(const Loss& loss) {
    constexpr size_t short_gap = 3;
    if (loss.lost.size() > short_gap) return false;
    std::set<size_t> pieces;
    for (const Node& end : loss.loose_ends) {
      const std::optional<Node> node = after_.find(end.at, *end.link);
      if (!node || count_neighbours(after_, *node) >=
                       count_neighbours(before_, before_.find(end.at, *end.link).value_or(end)))
        continue;
      if (after_.nodes_with(*node).size() > 1) pieces.insert(after_.component_of(*node));
    }
    size_t used = 0, supplied = 0;
    for (const size_t piece : pieces) {
      const auto has = [&](auto test) { return std::ranges::any_of(after_.nodes_of(piece), test); };
      used += has([&](const Node& it) {
        return it.link->is_machine ||
               (network_ == Network::disposals && chute_on(after_.world()[it.at]) != nullptr);
      })
                  ? 1U
                  : 0U;
      supplied += has([](const Node& it) { return it.link->is_source(); }) ? 1U : 0U;
    }
    if (network_ == Network::cables && supplied == used && used > 0) return false;
    return pieces.size() > 1 && used != 1;
  }

  void examine(Loss loss) {
    const Coord first = loss.lost[0].at;
    const Patch* patch = maps_.patch_at(first);
    Box near = patch != nullptr ? patch->box.widened(1) : Box{first, {}};
    for (const Node& node : loss.loose_ends) near = near.united({node.at, {}});
    Graph nearby(maps_.rolled.world, network_, near);
    const auto near_gap = find_gap(nearby, loss.loose_ends);
    if (!near_gap || (maps_.is_plain && !does_harm(loss))) return;
    // Rubbish goes one way, so a way round does not help it.
    if (network_ == Network::disposals) {
      loss.gap = *near_gap;
      report(loss, {});
    } else if (const auto gap = find_gap(after_, loss.loose_ends)) {
      loss.gap = *gap;
      cuts_.push_back(std::move(loss));
    } else {
      maps_.weakened.emplace_back(network_, first);
    }
  }

  // For each cut, the other cuts if its ends would be joined without them. That is so when they lie
  // on one loop.
  std::vector<std::vector<Coord>> find_allies() {
    std::vector<std::vector<Coord>> allies(cuts_.size());
    std::vector<std::vector<size_t>> components(cuts_.size());
    UnionFind all_mended;
    std::vector<size_t> on_loops;
    for (size_t cut = 0; cut < cuts_.size(); ++cut) {
      std::set<size_t> own;
      for (const Node& end : cuts_[cut].loose_ends) {
        if (const auto node = after_.find(end.at, *end.link))
          own.insert(after_.component_of(*node));
      }
      components[cut].assign(own.begin(), own.end());
      for (size_t i = 1; i < own.size(); ++i) {
        if (!all_mended.join(components[cut][0], components[cut][i]))
          on_loops.push_back(components[cut][0]);
      }
    }
    // Only the cuts of a network that has such a loop need a closer look.
    std::map<size_t, std::vector<size_t>> by_network;
    for (const size_t component : on_loops) by_network[all_mended.leader_of(component)];
    for (size_t cut = 0; cut < cuts_.size(); ++cut) {
      const auto network = by_network.find(all_mended.leader_of(components[cut][0]));
      if (network != by_network.end()) network->second.push_back(cut);
    }
    constexpr size_t most_cuts = 200;
    for (const auto& [leader, cuts] : by_network) {
      for (size_t i = 0; i < cuts.size() && cuts.size() <= most_cuts; ++i)
        allies[cuts[i]] = allies_of(cuts[i], cuts, components);
    }
    return allies;
  }

  std::vector<Coord> allies_of(size_t cut, const std::vector<size_t>& others,
                               const std::vector<std::vector<size_t>>& components) const {
    UnionFind mended;
    for (const size_t other : others) {
      for (const size_t component : components[other]) {
        if (other != cut) mended.join(components[other][0], component);
      }
    }
    const size_t leader = mended.leader_of(components[cut][0]);
    const auto is_mended = [&](size_t component) { return mended.leader_of(component) == leader; };
    if (!std::ranges::all_of(components[cut], is_mended)) return {};
    // Those that touch the same pieces come first.
    std::vector<Coord> allies;
    for (const size_t other : others) {
      if (other == cut || !is_mended(components[other][0])) continue;
      const bool touches =
          std::ranges::find_first_of(components[other], components[cut]) != components[other].end();
      allies.insert(touches ? allies.begin() : allies.end(), cuts_[other].lost[0].at);
    }
    return allies;
  }

  void report(const Loss& loss, std::vector<Coord> allies) {
    // The lost link that lay next to one of the two ends.
    Coord at = loss.lost[0].at;
    for (const Node& node : loss.lost) {
      if (Box{node.at, {}}.widened(1).holds(loss.gap.second.at)) at = node.at;
    }
    maps_.problems.push_back({lint_,
                              at,
                              fmt::format("cuts the {} between ({}) and ({})", noun_,
                                          loss.gap.first.at.text(), loss.gap.second.at.text()),
                              {at},
                              noun_,
                              std::move(allies)});
  }

  void hold_to_precedents(const Patch& patch) {
    Graph nearby(maps_.rolled.world, network_, patch.box.widened(1));
    for (const auto& [key, known] : patch.precedents->joins) {
      const Join& join = known.nodes;
      if (join[0].link->network != network_ || !find_gap(nearby, join)) continue;
      const auto gap = find_gap(after_, join);
      const Coord at = patch.box.nearest_to((gap ? gap->second : join[0]).at);
      if (!gap) {
        maps_.weakened.emplace_back(network_, at);
        continue;
      }
      const std::string what =
          fmt::format("leaves the {} at ({}) and ({}) apart, though another variant joins them",
                      noun_, gap->first.at.text(), gap->second.at.text());
      maps_.problems.push_back({lint_, at, what, {at}, noun_});
    }
  }

  Comparison& maps_;
  Graph& before_;
  Graph& after_;
  Network network_;
  const Lint* lint_;
  std::string_view noun_;
  std::set<std::pair<Coord, const Link*>> seen_;
  std::map<std::pair<const Patch*, std::string_view>, std::optional<Node>> stranded_vents_;
  std::vector<Loss> cuts_;
};

void find_cuts(Comparison& maps) {
  if (maps.drawn.lays_cables) CutFinder(maps, Network::cables, &power_cut, "cables").run();
  CutFinder(maps, Network::pipes, &pipe_cut, "pipes").run();
  CutFinder(maps, Network::disposals, &pipe_cut, "disposal pipes").run();
}

}  // namespace

extern const Detector cuts_detector{.lints = {&power_cut, &pipe_cut}, .compare = find_cuts};

}  // namespace mapgraft::lint
