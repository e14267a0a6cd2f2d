// A list of names in one text, with a space between them. It can be a constant.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace mapgraft {

class Words {
 public:
  constexpr Words() = default;
  constexpr Words(const char* text) : text_(text) {}
  constexpr explicit Words(std::string_view text) : text_(text) {}

  constexpr bool empty() const { return text_.empty(); }
  constexpr bool contains(std::string_view wanted) const {
    for (const std::string_view word : *this) {
      if (word == wanted) return true;
    }
    return false;
  }

  std::vector<std::string_view> list() const {
    std::vector<std::string_view> all;
    for (const std::string_view word : *this) all.push_back(word);
    return all;
  }

  // It is its own iterator, which stands at its first word.
  constexpr Words begin() const { return *this; }
  constexpr static Words end() { return {}; }
  constexpr std::string_view operator*() const { return text_.substr(0, text_.find(' ')); }
  constexpr void operator++() { text_.remove_prefix(std::min((**this).size() + 1, text_.size())); }
  constexpr bool operator==(const Words&) const = default;

 private:
  std::string_view text_;
};

}  // namespace mapgraft
