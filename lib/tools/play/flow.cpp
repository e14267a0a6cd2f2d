#include "tools/play/flow.hpp"

#include <bit>

namespace mapgraft {
namespace {

bool is_pipe(const Part& part) { return part.link && part.link->network == Network::disposals; }

bool is_trunk(const Part& part) { return is_pipe(part) && std::has_single_bit(part.link->ends); }

const Reach& reach_of(Ends side) { return *std::ranges::find(six_sides, side, &Reach::from); }

}  // namespace

const Part* bin_on(const Cell& cell) {
  return cell.find([](const Part& part) { return part.chute == Chute::bin; });
}

const Part* chute_on(const Cell& cell) {
  const Part* outlet = cell.find([](const Part& part) { return part.chute == Chute::outlet; });
  return outlet != nullptr ? outlet : bin_on(cell);
}

std::vector<std::string_view> mail_tags_on(const Cell& cell) {
  std::vector<std::string_view> tags;
  cell.for_each_part([&](const Part& part) {
    if (part.chute == Chute::none)
      tags.insert(tags.end(), part.controls.mail_tags.begin(), part.controls.mail_tags.end());
  });
  return tags;
}

const Part* Flow::pipe_open_to(Coord at, Ends side) const {
  if (!world_.holds(at)) return nullptr;
  return world_[at].find(
      [&](const Part& it) { return is_pipe(it) && (it.link->ends & side) != 0; });
}

Flow::Stop Flow::run_from(Move move, std::vector<Coord>* path) {
  // Pipes that share a side of a cell can lead into a ring that has no junction.
  Move landmark = move;
  for (size_t count = 1;; ++count, ++steps_) {
    const Reach& reach = reach_of(move.side);
    const Coord at = beyond(move.from, reach);
    if (path != nullptr && world_.holds(at)) path->push_back(at);
    const Part* pipe = pipe_open_to(at, reach.to);
    if (pipe == nullptr) return {{End::Kind::spill, move.from}};
    if (pipe->chute == Chute::outlet) return {{End::Kind::outlet, at}};
    if (is_trunk(*pipe)) {
      const Part* chute = chute_on(world_[at]);
      return {{chute == nullptr             ? End::Kind::spill
               : chute->chute == Chute::bin ? End::Kind::bin
                                            : End::Kind::outlet,
               at, true}};
    }
    auto exits = static_cast<Ends>(pipe->link->ends & ends::sides & ~reach.to);
    if (exits == 0)
      exits = pipe_open_to(at.moved(0, 0, 1), ends::down) != nullptr ? ends::up : ends::down;
    if (!std::has_single_bit(exits))
      return {{End::Kind::loop, at}, pipe, reach.to, mail_tags_on(world_[at])};
    move = {at, exits};
    if (move == landmark) return {{End::Kind::loop, at}};
    if (std::has_single_bit(count)) landmark = move;
  }
}

Ends Flow::exits_of(const Stop& stop, std::string_view tag) {
  const Ends sides = stop.fork->link->ends & ends::sides;
  const Ends front = sides_of(Ports::end, stop.fork->link->dir);
  if (stop.entry == front) return sides & ~front;
  const Ends branch = sides & ~sides_of(Ports::line, stop.fork->link->dir);
  const bool is_diverted =
      stop.fork->controls.sorts_mail && stop.entry != branch && is_among(tag, stop.tags);
  return is_diverted ? branch : front;
}

Flow::Outcome Flow::follow(Coord bin, std::string_view tag, std::vector<Coord>* path) {
  if (path != nullptr) path->push_back(bin);
  const Part* trunk = world_[bin].find(is_trunk);
  if (trunk == nullptr) {
    // A trunk that joins two levels is a way on too.
    trunk = world_[bin].find(
        [](const Part& it) { return is_pipe(it) && (it.link->ends & ends::up) != 0; });
    if (trunk == nullptr) return {{End::Kind::no_trunk, bin}};
  }
  Outcome outcome;
  std::set<Move> seen;
  std::vector<Move> waiting;
  const auto leave = [&](Coord at, Ends sides) {
    for (const Reach& side : four_sides) {
      if ((sides & side.from) != 0 && seen.insert({at, side.from}).second)
        waiting.push_back({at, side.from});
    }
  };
  for (leave(bin, trunk->link->ends); !waiting.empty(); ++steps_) {
    const Move move = waiting.back();
    waiting.pop_back();
    if (path != nullptr) run_from(move, path);
    const Stop& stop = cached(runs_, move, [&] { return run_from(move, nullptr); });
    if (stop.fork != nullptr) leave(stop.end.at, exits_of(stop, tag));
    if (stop.fork == nullptr) outcome.insert(stop.end);
  }
  return outcome.empty() ? Outcome{{End::Kind::loop, bin}} : outcome;
}

}  // namespace mapgraft
