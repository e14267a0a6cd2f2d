#include "roll/engine/chooser.hpp"

namespace mapgraft {

void ForcedChoice::fail(const std::string& cause, std::string advice) const {
  if (is_pick()) {
    throw Error(ErrorCode::pick, {}, "a pick does not fit: " + cause, std::move(advice));
  }
  throw Error(
      ErrorCode::replay, {}, "the replay no longer fits: " + cause,
      "go back to the files that the roll was made from, or run with its seed and values alone");
}

}  // namespace mapgraft
