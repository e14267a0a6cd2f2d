// The two choosers with which `check` makes test rolls. Both give only answers that dice could
// give.
#pragma once

#include <vector>

#include "roll/engine/seeded_chooser.hpp"
#include "tools/search/odometer.hpp"
#include "tools/search/risks.hpp"

namespace mapgraft {

// Aims at one risk. It makes the route's picks wherever they are offered, passes every `chance`,
// throws the dice of a `when` so that it is true, and avoids variants that are known to fail for
// another reason.
class SteeringChooser final : public SeededChooser {
 public:
  SteeringChooser(SeededChooser dice, const Route& route, const Risks& risks, const Values& values)
      : SeededChooser(std::move(dice)), route_(route), risks_(risks), values_(values) {}

  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) override;
  uint64_t dice_state(const Decision& decision, Purpose purpose) override;

  bool loads_dice = true;  // without this, a `when` gets the seed's dice
  uint64_t effort = 0;     // spent on that, in about nanoseconds

 private:
  const Route& route_;
  const Risks& risks_;
  const Values& values_;
};

// Tries every combination of choices. Choices that cannot cause a failure are tried with one value
// only.
class ExhaustiveChooser final : public SeededChooser {
 public:
  ExhaustiveChooser(SeededChooser dice, const Risks& risks)
      : SeededChooser(std::move(dice)), risks_(risks) {}

  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) override;

  // Moves on to the next combination, after a roll. False when all have been tried.
  bool advance() { return odometer_.advance(); }

 private:
  std::vector<Offer> worth_trying(const Decision& decision, Purpose purpose,
                                  const Offers& offers) const;

  const Risks& risks_;
  Odometer odometer_;
};

}  // namespace mapgraft
