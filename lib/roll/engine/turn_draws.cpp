#include "roll/engine/turn_draws.hpp"

#include "base/text.hpp"

namespace mapgraft {

std::string what_turns(const Choice& choice) {
  if (choice.variant != nullptr) return "the variant " + in_quotes(choice.variant->name);
  return choice.is_nested ? "a nested variant" : "the map";
}

Turn TurnDraws::draw(Decision decision, std::vector<Offer> offers, Choice& choice,
                     const FindObstacle& find_obstacle) {
  const auto refused = refusals_.find({choice.label, choice.site, choice.variant});
  for (;; ++decision.retry) {
    const size_t number = chooser_.draw(decision, Purpose::turn, Offers(offers));
    const Turn turn = Turn::numbered(number);
    std::erase_if(offers, [&](const Offer& offer) { return offer.id == number; });
    const bool is_refused = refused != refusals_.end() && refused->second.by_turn.contains(number);
    const TurnObstacle* obstacle = is_refused      ? &refused->second.by_turn.at(number)
                                   : find_obstacle ? find_obstacle(turn)
                                                   : nullptr;
    if (obstacle == nullptr) {
      choice.has_other_turns = !offers.empty();
      return turn;
    }
    if (offers.empty()) refuse(choice.site, what_turns(choice), turn, TurnObstacle(*obstacle));
    choice.refused_turns.push_back(fmt::format("{}, so a turn of {} was drawn again; {}",
                                               obstacle->text(), what_turns(choice),
                                               obstacle->advice()));
  }
}

void TurnDraws::refuse(std::optional<Coord> site, const std::string& what, Turn turn,
                       const TurnObstacle& obstacle) {
  const Choice* turner = nullptr;
  for (size_t position = choices_.size(); position-- > 0;) {
    const Choice& choice = choices_[position];
    const bool is_of_the_map = !choice.site && !choice.is_nested;
    if (!choice.turn || (site ? is_of_the_map || !choice.box.holds(*site) : !is_of_the_map))
      continue;
    if (turner == nullptr && !choice.turn->is_none()) turner = &choice;
    if (!choice.has_other_turns) continue;
    // What was struck off for later choices may be right after another turn.
    std::erase_if(refusals_, [&](const auto& it) { return it.second.position > position; });
    Refusals& refusals = refusals_[{choice.label, choice.site, choice.variant}];
    refusals.position = position;
    refusals.by_turn.emplace(choice.turn->number(), obstacle);
    throw DrawTurnAgain{};
  }
  Error error = refusal_to_turn(what, turn, obstacle);
  if (turner != nullptr && turner->turn_forced_by)
    ForcedChoice{*turner->turn_forced_by}.fail(error.cause, error.advice);
  if (turner != nullptr && !site) turner->op->info.explain(error, "running", turner->label);
  throw std::move(error);
}

}  // namespace mapgraft
