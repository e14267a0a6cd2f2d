// The fast path of the reader. A tile that is already laid out as we would write it is checked
// where it lies, and is not copied. Each scanner builds this grammar around its own kernels.
#pragma once

#include "base/text.hpp"
#include "map/dmm/key.hpp"
#include "map/dmm/scanner.hpp"
#include "map/markers.hpp"
#include "map/value.hpp"

namespace mapgraft {

// `Kernels` has the functions `skip_path`, `skip_word` and `skip_string`, as a Scanner has.

// Nearly every value is one whole number or one simple string. This gives its end, or else null.
template <class Kernels>
__attribute__((always_inline)) inline const char* skip_simple_value(Kernels& kernels,
                                                                    const char* value) {
  if (*value == '"') {
    const char* const end = kernels.skip_string(value + 1);
    return *end == '"' ? end + 1 : nullptr;
  }
  const char* const end = kernels.skip_word(value + (*value == '-' ? 1 : 0));
  return end != value ? end : nullptr;
}

template <class Kernels>
class TgmMatcher {
 public:
  TgmMatcher(std::string_view text, Kernels& kernels) : text_(text), kernels_(kernels) {}

  __attribute__((always_inline)) size_t match(size_t quote, size_t key_length,
                                              std::span<TgmEntry> room) {
    constexpr size_t longest_key = 5;  // that fits 32 bits
    if (key_length > longest_key) return 0;
    const char* at = text_.data() + quote;
    for (TgmEntry& entry : room) {
      at = match_key(at, key_length, entry);
      if (at != nullptr) at = match_tile(at, entry);
      if (at == nullptr) return static_cast<size_t>(&entry - room.data());
    }
    return room.size();
  }

 private:
  // Each of these gives the first byte past what it has matched, or null.

  __attribute__((always_inline)) static const char* match_key(const char* at, size_t length,
                                                              TgmEntry& entry) {
    if (*at != '"' || !has_text_at(at + 1 + length, "\" = (\n/")) return nullptr;
    uint32_t number = 0;
    uint32_t all_digits = 0;
    const auto add = [&](char letter) {
      const uint32_t digit = key_digits[static_cast<unsigned char>(letter)];
      number = number * uint32_t{key_base} + digit;
      all_digits |= digit;
    };
    if (length == 3) {
      add(at[1]), add(at[2]), add(at[3]);
    } else {
      std::for_each_n(at + 1, length, add);
    }
    entry.key = number;
    return (all_digits & no_key_digit) == 0 ? at + length + tgm_key_frame : nullptr;
  }

  // Takes only a tile that ends in a turf and its one area, so the reader has nothing to warn of.
  __attribute__((always_inline)) const char* match_tile(const char* start, TgmEntry& entry) {
    PathBits paths = 0;
    entry.may_be_modular = false;
    const char* at = start;
    const char* path = start;
    const char* path_before = start;
    for (;; at += 2) {
      path_before = std::exchange(path, at);
      at = kernels_.skip_path(path);
      const auto size = static_cast<size_t>(at - path);
      if (size < sizeof(uint32_t)) return nullptr;
      paths |= bits_of({path, size});
      if (may_be_modular(path)) [[unlikely]]
        entry.may_be_modular = true;
      if (*at == '{' && (at = match_vars(at)) == nullptr) return nullptr;
      if (path[1] == 'a') break;
      if (!has_text_at(at, ",\n/")) return nullptr;
    }
    entry.text = {start, static_cast<size_t>(at - start)};
    entry.paths = paths;
    const bool is_whole =
        has_text_at(at, ")\n") && has_text_at(path, "/area/") && has_text_at(path_before, "/turf/");
    return is_whole ? at + 2 : nullptr;
  }

  __attribute__((always_inline)) const char* match_vars(const char* at) {
    do {
      if (!has_text_at(at + 1, "\n\t")) return nullptr;
      const char* const name = at + 3;
      at = kernels_.skip_word(name);
      if (at == name || !has_text_at(at, " = ")) return nullptr;
      at = match_value(at + 3);
      if (at == nullptr) return nullptr;
    } while (*at == ';');
    return has_text_at(at, "\n\t}") ? at + 3 : nullptr;
  }

  __attribute__((always_inline)) const char* match_value(const char* value) {
    const char* const end = skip_simple_value(kernels_, value);
    if (end != nullptr && (*end == ';' || has_text_at(end, "\n\t}"))) [[likely]]
      return end;
    return match_any_value(text_, static_cast<size_t>(value - text_.data()));
  }

  __attribute__((noinline)) static const char* match_any_value(std::string_view text,
                                                               size_t start) {
    if (skip_gap(text, start) != start) return nullptr;
    const ValueEnd end = find_value_end(text, start);
    return end.problem == ValueEnd::Problem::none ? text.data() + end.offset : nullptr;
  }

  std::string_view text_;
  Kernels& kernels_;
};

// The kernels that a scanner has no quicker form of.
struct PortableKernels {
  static const char* skip_path(const char* at) {
    while (is_word(at[0]) || (at[0] == '/' && is_word(at[1]))) ++at;
    return at;
  }
  static const char* skip_word(const char* at) {
    while (is_word(*at)) ++at;
    return at;
  }
  static const char* skip_string(const char* at) {
    while (static_cast<unsigned char>(*at) > '\n' && *at != '"' && *at != '\\' && *at != '[') ++at;
    return at;
  }
};

}  // namespace mapgraft
