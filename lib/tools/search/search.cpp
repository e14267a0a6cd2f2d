#include "tools/search/search.hpp"

#include "roll/run/pick_chooser.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {

void SteeredChooser::restart() {
  picks_.clear();
  if (steering_.restart) steering_.restart();
}

const ForcedChoice* SteeredChooser::forced(const Decision& decision) {
  std::string pick = steering_.pick ? steering_.pick(decision) : "";
  return pick.empty()
             ? nullptr
             : &picks_.emplace_back(ForcedChoice{ForcedChoice::Source::pick, std::move(pick)});
}

size_t SteeredChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  std::vector<Offer> left;
  if (steering_.narrow) left = steering_.narrow(decision, purpose, offers);
  if (left.empty()) return SeededChooser::draw(decision, purpose, offers);
  return left.size() == 1 ? left[0].id
                          : SeededChooser::draw(decision, purpose, Offers(std::move(left)));
}

uint64_t SteeredChooser::dice_state(const Decision& decision, Purpose purpose) {
  const uint64_t state = SeededChooser::dice_state(decision, purpose);
  return steering_.dice ? steering_.dice(decision, purpose, state) : state;
}

Roll Search::roll(Chooser& chooser, const Values& values) {
  constexpr uint64_t per_roll = 30'000, per_choice = 2000, per_cell = 8;
  Roll made = open.roller.roll(chooser, values);
  const Budgets& used = open.editor.budgets;
  spent += per_roll + per_choice * (made.choices.size() + used.steps.used()) +
           per_cell * used.written.used() + used.searched.used() + made.grid.size().cells();
  return made;
}

Roll Search::roll(const std::string& seed, const Values& values, const Steering& steering) {
  SteeredChooser chooser(seed, open.request, steering);
  return roll(chooser, values);
}

TrackedRoll Search::track(Chooser& chooser, const std::string& seed, const Values& values) {
  constexpr uint64_t per_changed_cell = 30;
  TrackedRoll made = open.tracker().track(chooser, [&](Chooser& it) { return roll(it, values); });
  made.seed = seed;
  made.values = values;
  spent += per_changed_cell * made.changed.size();
  return made;
}

TrackedRoll Search::track(const std::string& seed, const Values& values, const Steering& steering) {
  SteeredChooser chooser(seed, open.request, steering);
  return track(chooser, seed, values);
}

TrackedRoll Search::track(const RollRecipe& recipe) {
  try {
    PickChooser chooser({recipe.seed, open.request.map_file_name()}, recipe.picks, nullptr,
                        open.project.plan);
    TrackedRoll made = track(chooser, recipe.seed, recipe.values);
    Warnings unused;
    if (!made.roll.error) chooser.require_all_used(unused);
    return made;
  } catch (Error& error) {
    return {{.grid = {}, .error = std::move(error)}, {}};
  }
}

void Search::avoid_failing(const Decision& decision, std::vector<Offer>& offers) {
  avoid_if_possible(offers, [&](const Offer& offer) {
    return open.risks().failing_variants.contains({decision.op, decision.local, offer.id});
  });
}

std::vector<Offer> Search::even_offers(const Decision& decision, Purpose purpose,
                                       const Offers& offers) {
  std::vector<Offer> left = offers.open();
  for (Offer& offer : left) offer.weight = 1;
  if (purpose == Purpose::variant) avoid_failing(decision, left);
  return left;
}

Steering Search::aim(const Route& route, const Values& values, bool loads_dice) {
  open.risks();  // they cannot be worked out in the middle of a roll
  const Branching* branching = &open.branchings().best_for([&](const Operation* op) {
    return is_among(op, route, [](const RoutePick& pick) { return pick.insertion->op; });
  });
  const auto narrow = [this, &route, branching](const Decision& decision, Purpose purpose,
                                                const Offers& offers) -> std::vector<Offer> {
    if (purpose == Purpose::branch)
      return route.empty() ? std::vector<Offer>() : branching->answer(decision);
    if (purpose == Purpose::chance) return {goes_ahead};
    if (purpose == Purpose::order) return {};
    std::vector<Offer> left = offers.open();
    for (auto pick = route.rbegin(); pick != route.rend(); ++pick) {
      if (pick->insertion->op != decision.op || (pick->site && pick->site != decision.local))
        continue;
      const size_t wanted =
          purpose == Purpose::variant ? pick->variant->index : pick->turn.number();
      if (is_among(wanted, left, &Offer::id)) return {{wanted, 1}};
    }
    if (purpose != Purpose::variant) return left;
    avoid_failing(decision, left);
    // A variant that the route needs at a later site must not be used up here.
    avoid_if_possible(left, [&](const Offer& offer) {
      return std::ranges::any_of(route, [&](const RoutePick& pick) {
        return pick.insertion->op == decision.op && pick.variant->index == offer.id;
      });
    });
    return left;
  };
  const auto dice = [this, &route, &values, effort = uint64_t{0}](
                        const Decision& decision, Purpose purpose, uint64_t state) mutable {
    // With a site it is asked for the variants' conditions, and without one for the operation's.
    const std::optional<Expression>* when = decision.site ? nullptr : &decision.op->info.when;
    uint64_t salt = 0;
    for (const RoutePick& pick : route) {
      if (!decision.site || pick.insertion->op != decision.op) continue;
      when = &pick.variant->when;
      salt = pick.variant->index + 1;
    }
    const uint64_t before = effort;
    if (purpose == Purpose::when && when != nullptr)
      state = load_dice(*when, salt, values, state, effort);
    spent += effort - before;
    return state;
  };
  return loads_dice ? Steering{.narrow = narrow, .dice = dice} : Steering{.narrow = narrow};
}

bool Search::enumerate(Combinations& all, const std::string& seed, const Values& values,
                       const std::function<bool(Roll)>& visit,
                       const std::function<void()>& after_groups) {
  const auto narrow = [&](const Decision& decision, Purpose purpose, const Offers& offers) {
    return std::vector<Offer>{{all.answer(decision, purpose, offers), 1}};
  };
  const auto dice = [&](const Decision& decision, Purpose purpose, uint64_t state) {
    if (purpose == Purpose::roll && all.dice_matter && !all.dice_matter(*decision.op)) return state;
    all.why_incomplete =
        purpose == Purpose::when ? "its \"when\"s throw dice" : why_unproved(*decision.op);
    return state;
  };
  do {
    do {
      if (!has_budget() || !visit(roll(seed, values, {.narrow = narrow, .dice = dice})))
        return false;
    } while (all.advance_groups());
    if (after_groups) after_groups();
  } while (all.advance_map());
  return true;
}

void Search::cover(int patience, const std::function<bool()>& finds_new) const {
  for (int in_vain = 0; in_vain < patience && has_memory();)
    in_vain = finds_new() ? 0 : in_vain + 1;
}

void Search::sample(uint64_t first, uint64_t last,
                    const std::function<bool(uint64_t)>& visit) const {
  for (uint64_t number = first; number <= last && has_budget(); ++number) {
    if (!visit(number)) return;
  }
}

}  // namespace mapgraft
