// The one way in which the tools make rolls. A search aims at a risk, goes through combinations,
// covers what is unseen, or samples seeds, and keeps each of those within a budget.
#pragma once

#include <deque>
#include <functional>

#include "roll/engine/chooser.hpp"
#include "tools/search/budgets.hpp"
#include "tools/search/combinations.hpp"
#include "tools/search/open_project.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

// What a result rests on.
struct Proof {
  uint64_t rolls = 0;
  std::string why_sampled{};  // "" if it holds for every roll

  bool is_proved() const { return why_sampled.empty(); }
  void doubt(std::string_view why) {  // the first reason stays
    if (is_proved()) why_sampled = why;
  }
};

// How a roll is led away from what its seed would give. Each part may be empty.
struct Steering {
  // The offers among which dice decide, or none for all of them.
  std::function<std::vector<Offer>(const Decision&, Purpose, const Offers&)> narrow{};
  // A pick, which need not be one that dice could give; or "" for none.
  std::function<std::string(const Decision&)> pick{};
  // The state of the dice that an operation or a `when` throws, given the seed's.
  std::function<uint64_t(const Decision&, Purpose, uint64_t)> dice{};
  std::function<void()> restart{};  // before each attempt at the roll
};

constexpr Offer goes_ahead{1, 1}, is_skipped{0, 1};  // the offers of a `chance`

class SteeredChooser final : public SeededChooser {
 public:
  SteeredChooser(const std::string& seed, const Request& request, Steering steering)
      : SeededChooser(seed, request.map_file_name()), steering_(std::move(steering)) {}

  void restart() override;
  const ForcedChoice* forced(const Decision& decision) override;
  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) override;
  uint64_t dice_state(const Decision& decision, Purpose purpose) override;

 private:
  Steering steering_;
  std::deque<ForcedChoice> picks_;
};

// What a `mapgraft run` command asks for.
struct RollRecipe {
  std::string seed;
  Values values;
  std::vector<Pick> picks{};
};

class Search {
 public:
  explicit Search(OpenProject& its_open) : open(its_open) {}

  Roll roll(Chooser& chooser, const Values& values);
  Roll roll(const std::string& seed, const Values& values, const Steering& steering = {});
  TrackedRoll track(const std::string& seed, const Values& values, const Steering& steering);
  // The roll that the command gives. It has an error if that would fail.
  TrackedRoll track(const RollRecipe& recipe);

  // Makes the route's picks wherever they are offered, takes the branches that lead there, passes
  // every `chance`, and may throw the
  // dice of a `when` so that it is true. The route and the values must outlive it.
  Steering aim(const Route& route, const Values& values, bool loads_dice = true);

  // Visits the roll of each combination, until `visit` returns false or the budget is spent.
  // Returns whether it has been through them all. `after_groups` is called for each combination of
  // the decisions about the whole map, once the groups have had all of theirs.
  bool enumerate(Combinations& all, const std::string& seed, const Values& values,
                 const std::function<bool(Roll)>& visit,
                 const std::function<void()>& after_groups = {});

  // Calls `finds_new` until `patience` calls in a row have found nothing.
  void cover(int patience, const std::function<bool()>& finds_new) const;

  // Calls `visit` with each number up to `last` while there is budget, until it returns false.
  void sample(uint64_t first, uint64_t last, const std::function<bool(uint64_t)>& visit) const;

  // The offers, each with the weight 1, and if possible without the variants that are known to
  // fail.
  std::vector<Offer> even_offers(const Decision& decision, Purpose purpose, const Offers& offers);

  // Starts a stage that has a budget of its own.
  void renew(uint64_t its_budget = budgets::search) {
    spent = 0;
    budget_ = its_budget;
  }
  bool has_memory() const { return open.editor.tiles.size() < budgets::tiles; }
  bool has_budget() const { return spent < budget_ && has_memory(); }

  OpenProject& open;
  uint64_t spent = 0;  // callers add what their own work costs

 private:
  void avoid_failing(const Decision& decision, std::vector<Offer>& offers);
  TrackedRoll track(Chooser& chooser, const std::string& seed, const Values& values);

  uint64_t budget_ = budgets::search;
};

struct LeadingRoll : TrackedRoll {
  TileGrid without{};  // the cells of the same roll, but with the last site left as it is drawn
};

// Tries the options that pass `is_wanted`, unturned ones first, until a roll with one succeeds and
// passes `is_good`. The option is then the last that the roll has placed. Only the variants that
// bring its site are pasted besides, nothing is painted after it, and the map is not turned.
std::optional<LeadingRoll> roll_leading_to(
    OpenProject& open, const std::function<bool(const PlanStep&, const SiteOption&)>& is_wanted,
    const std::function<bool(const Placed&)>& is_good = {});

}  // namespace mapgraft
