#include "roll/engine/chooser.hpp"

#include <array>

#include "roll/engine/insertion.hpp"

namespace mapgraft {

void ForcedChoice::fail(const std::string& cause, std::string advice) const {
  if (is_pick()) {
    throw Error(ErrorCode::pick, {}, "a pick does not fit: " + cause, std::move(advice));
  }
  throw Error(
      ErrorCode::replay, {}, "the replay no longer fits: " + cause,
      "go back to the files that the roll was made from, or run with its seed and values alone");
}

Dice SeededChooser::dice_for(const Decision& decision, Purpose purpose) const {
  constexpr std::array<std::string_view, 7> purposes = {"chance", "variant", "turn",  "roll",
                                                        "when",   "order",   "branch"};
  const std::string site =
      decision.site ? decision.local.moved(insertion_of(decision.op).seed_offset).text() : "";
  return Dice::keyed({seed_, map_name_, decision.key, site,
                      purposes.at(static_cast<size_t>(purpose)),
                      std::to_string(retry_of(decision, purpose))});
}

size_t SeededChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  return offers.id_at(offers.count() == 1 ? 0 : dice_for(decision, purpose).below(offers.total()));
}

uint64_t SeededChooser::dice_state(const Decision& decision, Purpose purpose) {
  return dice_for(decision, purpose).next();
}

}  // namespace mapgraft
