// Keys: a-z, then A-Z, as the digits of base 52.
#pragma once

#include <array>
#include <cstdint>

#include "map/map.hpp"

namespace mapgraft {

constexpr uint64_t key_base = 52;
constexpr std::string_view key_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

constexpr uint8_t no_key_digit = 128;  // a bit that no digit has
constexpr std::array<uint8_t, 256> key_digits = [] {
  std::array<uint8_t, 256> digits{};
  digits.fill(no_key_digit);
  for (uint8_t i = 0; i < key_base; ++i) digits.at(static_cast<unsigned char>(key_letters[i])) = i;
  return digits;
}();

// `letters` must be letters, and `Number` wide enough for them.
template <class Number>
Number key_number(const char* letters, size_t length) {
  Number number = 0;
  for (size_t i = 0; i < length; ++i) {
    number = number * Number{key_base} + key_digits[static_cast<unsigned char>(letters[i])];
  }
  return number;
}

inline Key parse_key(const char* letters, size_t length) {
  return Key{key_number<uint64_t>(letters, length)};
}

inline constexpr auto letter_pairs = [] {
  std::array<std::array<char, 2>, key_base * key_base> pairs{};
  for (size_t i = 0; i < pairs.size(); ++i)
    pairs.at(i) = {key_letters[i / key_base], key_letters[i % key_base]};
  return pairs;
}();

inline void print_key(Key key, size_t length, char* out) {
  auto number = static_cast<uint64_t>(key);
  if (length == 3) {
    const auto small = static_cast<uint32_t>(number);
    out[0] = key_letters[small / letter_pairs.size()];
    std::memcpy(out + 1, letter_pairs[small % letter_pairs.size()].data(), 2);
    return;
  }
  // A 64-bit division is a call on i386, and real keys never need one.
  for (; number > UINT32_MAX; number /= key_base) {
    out[--length] = key_letters[static_cast<size_t>(number % key_base)];
  }
  constexpr auto base = static_cast<uint32_t>(key_base);
  for (auto small = static_cast<uint32_t>(number); length > 0; small /= base) {
    out[--length] = key_letters[small % base];
  }
}

}  // namespace mapgraft
