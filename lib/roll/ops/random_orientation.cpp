// RandomOrientation: turns the whole map, once everything else is done.
#include "base/text.hpp"
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"
#include "roll/ops/keys.hpp"

namespace mapgraft {
namespace {

class RandomOrientation final : public Operation {
 public:
  explicit RandomOrientation(Fields& fields) {
    if (const auto angles = fields.find("angles")) angles_ = read_angles(*angles);
  }

  void apply(OperationContext& context) const override {
    Choice& choice = context.choice();
    choice.is_nested = context.scope.outer != nullptr;
    choice.box = context.scope.on_map(context.grid.box());
    const Turn turn = choose(context);
    choice.turn = turn;
    context.scope.last_turn = context.scope.last_turn.then(turn);
  }

  Effect describe() const override { return TurnsMap{angles_}; }

 private:
  Turn choose(OperationContext& context) const {
    // A nested variant must still fit its box.
    const Size size = context.grid.size();
    std::vector<Offer> offers;
    for (const Turn turn : angles_) {
      if (context.scope.outer == nullptr || turn.of(size) == size) {
        offers.push_back({turn.number(), 1});
      }
    }
    if (offers.empty()) {
      throw Error(ErrorCode::bounds, {},
                  fmt::format("this {} variant fits its box at none of the angles", size.text()));
    }

    const ForcedChoice* forced = context.forced();
    if (forced == nullptr || forced->choice == "run") {
      return context.state.turns.draw(context.decision(), std::move(offers), context.choice());
    }
    context.choice().turn_forced_by = forced->source;
    std::vector<int> allowed;
    for (const Offer& offer : offers) {
      const Turn turn = Turn::numbered(offer.id);
      if (forced->turn ? forced->turn == turn : parse_integer(forced->choice) == turn.angle()) {
        return turn;
      }
      allowed.push_back(turn.angle());
    }
    forced->fail(fmt::format("the angle must be one of {}", joined(allowed, ", ")));
  }

  std::vector<Turn> angles_ = {{0}, {1}, {2}, {3}};
};

}  // namespace

std::unique_ptr<Operation> read_random_orientation(Fields& fields, PlanReader& /*reader*/) {
  return std::make_unique<RandomOrientation>(fields);
}

}  // namespace mapgraft
