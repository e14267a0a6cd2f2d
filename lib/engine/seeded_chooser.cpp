#include "engine/seeded_chooser.hpp"

#include <array>

namespace mapgraft {

Dice SeededChooser::dice_for(const Decision& decision, Purpose purpose) const {
  constexpr std::array<std::string_view, 6> purposes = {"chance", "variant", "turn",
                                                        "roll",   "when",    "order"};
  // Only the draw of a variant changes with a retry. A variant's `when` must give the same answer.
  const size_t retry = purpose == Purpose::variant ? decision.retry : 0;
  return Dice::keyed({seed_, map_name_, decision.key, decision.site ? decision.local.text() : "",
                      purposes.at(static_cast<size_t>(purpose)), std::to_string(retry)});
}

size_t SeededChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  return offers.id_at(offers.count() == 1 ? 0 : dice_for(decision, purpose).below(offers.total()));
}

uint64_t SeededChooser::dice_state(const Decision& decision, Purpose purpose) {
  return dice_for(decision, purpose).next();
}

}  // namespace mapgraft
