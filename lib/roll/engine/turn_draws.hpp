// Draws turns, and draws again until they are exact.
//
// Most turns can be judged as they are drawn. But what a turn of the map or of a nested variant has
// to turn is known only later, and so are the variants at the sites that a turned variant brings.
// An obstacle there sends the roll back to the start, with the turn that led to it struck off.
#pragma once

#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "map/turn/turner.hpp"
#include "roll/engine/choice.hpp"

namespace mapgraft {

// Thrown to start the roll again.
struct DrawTurnAgain {};

class TurnDraws {
 public:
  TurnDraws(Chooser& chooser, const std::vector<Choice>& choices)
      : chooser_(chooser), choices_(choices) {}

  // Draws one of the offers for this choice. `find_obstacle` may judge it at once.
  using FindObstacle = std::function<const TurnObstacle*(Turn)>;
  Turn draw(Decision decision, std::vector<Offer> offers, Choice& choice,
            const FindObstacle& find_obstacle = {});

  // `what` has met an obstacle at this site, or with no site, in the turn of the whole map. If some
  // turn that bears on it can be drawn again, this throws DrawTurnAgain, and else an error.
  [[noreturn]] void refuse(std::optional<Coord> site, const std::string& what, Turn turn,
                           const TurnObstacle& obstacle);

 private:
  using Key = std::tuple<std::string, std::optional<Coord>, const Variant*>;
  struct Refusals {
    size_t position = 0;  // of the choice, in its roll
    std::map<size_t, TurnObstacle> by_turn{};
  };

  Chooser& chooser_;
  const std::vector<Choice>& choices_;
  std::map<Key, Refusals> refusals_;
};

// "the variant "garden"", or for a choice with none, "the map".
std::string what_turns(const Choice& choice);

}  // namespace mapgraft
