// unwired, for machines on cables and for vents. disposals.cpp gives it for bins.
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint unwired{
    .name = "unwired",
    .topic = Topic::play,
    .means =
        "An APC, an SMES, a vent, a scrubber or a bin reaches no supply or outlet. "
        "Or another machine that was on the network no longer is.",
    .fix = "Lay the cable or the pipe up to it, and onto its own cell.",
    .level = WarningPolicy::Level::warning,
    .reach = Lint::Reach::map,
    .is_about_wiring = true};

namespace {

// An engine may be for the players to build, so this is no fault in a new SMES.
constexpr std::string_view idle_input = "with a terminal that reaches no supply";

// The machines of one network of one map, and what each lacks.
class Supply {
 public:
  // On a map that has no source at all, it is enough to be on a cable or a pipe.
  Supply(Graph& its_graph, DrawnMap& drawn) : graph(its_graph), drawn_(drawn) {}

  // "" if it has all that it needs. The rest of the text goes on from the machine's name.
  std::string lack_of(Node node) {
    const bool is_cable = node.link->network == Network::cables;
    const Cell& cell = graph.world()[node.at];
    const Part* part = cell.find([&](const Part& it) { return it.path == node.link->path; });
    if (!cell.meets_needs_of(*part)) return fmt::format("with no {} under it", *part->needs);
    if (!contents_of(node).has_line) return is_cable ? "on no cable" : "on no pipe";
    if (node.link->power == Power::stores) return lack_of_input(node);
    if (contents_of(node).has_source || !drawn_.census().with_sources.contains(node.link->network))
      return "";
    return is_cable ? "on cables that reach no supply" : "on pipes that reach no supply or outlet";
  }

  struct Contents {
    bool has_line = false;
    bool has_source = false;
  };
  const Contents& contents_of(Node node) {
    return cached(contents_, graph.component_of(node), [&] {
      Contents contents;
      for (const Node& it : graph.nodes_with(node)) {
        contents.has_line = contents.has_line || !it.link->is_machine || is_plumbed(it, node);
        contents.has_source = contents.has_source || it.link->is_source();
      }
      return contents;
    });
  }

  Graph& graph;

 private:
  // A vent needs no pipe to join the machine beside it.
  static bool is_plumbed(Node a, Node b) { return a.link->network == Network::pipes && a != b; }

  // An SMES is charged through a terminal that faces it.
  std::string lack_of_input(Node smes) {
    std::string lack = "with no terminal";
    for (const Reach& side : four_sides) {
      std::optional<Node> terminal;
      graph.for_each_node(beyond(smes.at, side), [&](Node it) {
        if (it.link->power == Power::charges && it.link->dir == side.to) terminal = it;
      });
      if (!terminal) continue;
      if (contents_of(*terminal).has_line && contents_of(*terminal).has_source) return "";
      lack = contents_of(*terminal).has_line ? idle_input : "with a terminal that is on no cable";
    }
    return lack;
  }

  DrawnMap& drawn_;
  std::map<size_t, Contents> contents_;
};

class UnwiredFinder {
 public:
  UnwiredFinder(Comparison& maps, Network network)
      : maps_(maps),
        network_(network),
        before_(maps.drawn[network], maps.drawn),
        after_(maps.rolled[network], maps.drawn) {}

  void run() {
    for (const Coord at : maps_.changed) {
      before_.graph.for_each_node(at, [&](Node node) {
        if (!find_same(after_.graph, node)) note_loss(node);
      });
    }
    for (const auto& [component, losses] : weakened_)
      examine(after_.graph.nodes_of(component), losses);
    for (const Coord at : maps_.changed) {
      after_.graph.for_each_node(at, [&](Node node) {
        if (!is_user(node) || find_same(before_.graph, node) || seen_.contains({at, node.link}))
          return;
        examine({node}, {at});
        note_reliance(node);
      });
    }
  }

 private:
  static bool is_vital(Node node) {
    return node.link->power == Power::needs || node.link->power == Power::stores;
  }
  static bool is_user(Node node) {
    return is_vital(node) || node.link->power == Power::uses || node.link->power == Power::relays;
  }

  // For a machine it is one of the same type, and for a terminal one that faces the same way.
  static std::optional<Node> find_same(const Graph& graph, Node node) {
    std::optional<Node> same;
    graph.for_each_node(node.at, [&](Node it) {
      if (node.link->power == Power::charges && it.link->dir != node.link->dir) return;
      if (it.link->is_like(*node.link) &&
          (!it.link->is_machine || it.link->path == node.link->path))
        same = it;
    });
    return same;
  }

  void note_loss(Node lost) {
    if (lost.link->is_machine) gone_.push_back(lost);
    const auto note = [&](Node old) {
      if (const std::optional<Node> node = find_same(after_.graph, old))
        weakened_[after_.graph.component_of(*node)].push_back(lost.at);
    };
    before_.graph.for_each_neighbour(lost, note);
    if (lost.link->power == Power::stores) examine_terminals_of(lost);
    if (lost.link->power != Power::charges) return;
    for (const Reach& side : four_sides) before_.graph.for_each_node(beyond(lost.at, side), note);
  }

  void examine_terminals_of(Node smes) {
    const std::vector<Link>& links = maps_.rolled.world[smes.at].links;
    if (is_among(Power::stores, links, &Link::power) || is_among(Power::gives, links, &Link::power))
      return;
    for (const Reach& side : four_sides) {
      after_.graph.for_each_node(beyond(smes.at, side), [&](Node it) {
        if (it.link->power == Power::charges && it.link->dir == side.to &&
            find_same(before_.graph, it))
          maps_.problems.push_back(
              {&unwired,
               smes.at,
               fmt::format("takes away the SMES at ({}), and leaves its terminal", smes.at.text()),
               {smes.at},
               it.link->path});
      });
    }
  }

  // The same machine in the old map, or one like it that has gone from near by.
  std::optional<Node> find_forerunner(Node node) const {
    constexpr int near = 4;
    if (const std::optional<Node> same = find_same(before_.graph, node)) return same;
    const auto found = std::ranges::find_if(gone_, [&](const Node& old) {
      return old.link->power == node.link->power && Box{node.at, {}}.widened(near).holds(old.at) &&
             (is_vital(old) || old.link->path == node.link->path);
    });
    return found == gone_.end() ? std::nullopt : std::optional(*found);
  }

  bool is_worse(Node node) {
    const Cell& cell = maps_.rolled.world[node.at];
    if (cell.has(Role::apc) && !cell.area_needs.needs_apc && cell.powers[0] == cell.area)
      return false;
    if (node.link->power == Power::relays && cell.blocked != ends::sides) return false;
    const std::optional<Node> old = find_forerunner(node);
    // The supply of a drawn map may come through the game's own rooms, so to lose the line under a
    // machine is worse even if that reached none.
    if (old)
      return before_.lack_of(*old).empty() ||
             (maps_.is_plain && before_.contents_of(*old).has_line &&
              !after_.contents_of(node).has_line);
    return is_vital(node) && after_.lack_of(node) != idle_input && !may_lead_off_the_map(node) &&
           !joins_others_that_do_without(node);
  }

  // A network that already had users and no supply is for the players to mend, or has a supply of
  // a kind that is not known.
  bool joins_others_that_do_without(Node start) {
    return std::ranges::any_of(after_.graph.nodes_with(start), [&](const Node& node) {
      const std::optional<Node> old =
          node.link->power == Power::needs ? find_same(before_.graph, node) : std::nullopt;
      return old && before_.contents_of(*old).has_line && !before_.contents_of(*old).has_source;
    });
  }

  // A piece of a map is joined to the rest only when it is loaded.
  bool may_lead_off_the_map(Node start) {
    const World& world = maps_.rolled.world;
    return std::ranges::any_of(after_.graph.nodes_with(start), [&](const Node& node) {
      return !node.link->is_machine && std::ranges::any_of(four_sides, [&](const Reach& side) {
        const Coord next = beyond(node.at, side);
        return (node.link->ends & side.from) != 0 &&
               (!world.holds(next) || world[next].area == noop_area);
      });
    });
  }

  // The machines among these nodes, and each SMES that they charge, make one problem.
  void examine(const std::vector<Node>& nodes, const std::vector<Coord>& causes) {
    std::vector<Node> users;
    for (const Node& node : nodes) {
      if (is_user(node)) users.push_back(node);
      if (node.link->power != Power::charges) continue;
      for (const Reach& side : four_sides) {
        after_.graph.for_each_node(beyond(node.at, side), [&](Node it) {
          if (it.link->power == Power::stores) users.push_back(it);
        });
      }
    }
    std::erase_if(users, [&](const Node& it) {
      return after_.lack_of(it).empty() || !seen_.emplace(it.at, it.link).second || !is_worse(it);
    });
    if (users.empty()) return;
    std::stable_partition(users.begin(), users.end(), is_vital);
    const Node first = users[0];
    Problem problem{&unwired,
                    first.at,
                    fmt::format("leaves {} at ({}) {}", first.link->path, first.at.text(),
                                after_.lack_of(first)),
                    {causes[0]},
                    first.link->path};
    if (users.size() > 1)
      problem.what += fmt::format(", and {} with it", count_of(users.size() - 1, "more machine"));
    for (const Coord at : causes) {
      if (maps_.patch_at(at) != maps_.patch_at(causes[0])) problem.allies.push_back(at);
    }
    maps_.problems.push_back(std::move(problem));
  }

  // A new machine may have its supply only through what another site has laid.
  void note_reliance(Node machine) {
    const Patch* patch = maps_.patch_at(machine.at);
    if (maps_.is_plain || patch == nullptr || maps_.patches.size() < 2) return;
    Graph nearby(maps_.rolled.world, network_, patch->box.widened(1));
    const auto is_supplied = [&](const Node& node) {
      const std::optional<Node> old = find_same(before_.graph, node);
      return node.link->is_source() || (old && before_.contents_of(*old).has_source);
    };
    if (std::ranges::any_of(
            nearby.nodes_with(nearby.find(machine.at, *machine.link).value_or(machine)),
            is_supplied))
      return;
    for (const Node& node : after_.graph.nodes_with(machine)) {
      if (!find_same(before_.graph, node))
        maps_.share_line(network_ == Network::cables ? "new cables" : "new pipes", node.at);
    }
  }

  Comparison& maps_;
  Network network_;
  Supply before_;
  Supply after_;
  std::vector<Node> gone_;  // machines, in the old map
  std::map<size_t, std::vector<Coord>>
      weakened_;  // by component, the cells of lost links beside it
  std::set<std::pair<Coord, const Link*>> seen_;
};

void find_unwired(Comparison& maps) {
  if (maps.drawn.lays_cables) UnwiredFinder(maps, Network::cables).run();
  UnwiredFinder(maps, Network::pipes).run();
}

}  // namespace

extern const Detector supply_detector{.lints = {&unwired}, .compare = find_unwired};

}  // namespace mapgraft::lint
