#pragma once

namespace mapgraft {

// Rounds as std::lround does, which would make the library need libm. The result must fit an int.
constexpr int nearest_whole(double number) {
  const int whole = static_cast<int>(number);
  return whole + (number - whole >= 0.5 ? 1 : number - whole <= -0.5 ? -1 : 0);
}

}  // namespace mapgraft
