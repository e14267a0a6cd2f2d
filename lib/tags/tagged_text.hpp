// An ASCII map with marker tags, such as <x:12?here|gone>: parsed once, rendered for any mark.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace mapgraft {

constexpr bool is_tag_id_character(char c) {
  return is_word(c) || c == '-' || c == '.' || c == '/';
}

class TaggedText {
 public:
  // Every text is valid: what is not a tag is plain, byte for byte.
  explicit TaggedText(std::string_view text);

  Buffer render(std::string_view id) const;
  Buffer render_all() const;
  Buffer render_none() const { return Buffer(unmarked_); }

  // Each once, in the order of first use.
  const std::vector<std::string>& ids() const { return ids_; }

 private:
  struct Span {
    uint32_t offset;
    uint32_t size;
  };
  struct Tag {
    Span unmarked;  // its false text, in `unmarked_`
    Span marked;    // its true text, in `marks_`
  };

  void add(std::string_view id, std::string_view body);
  template <class Indices>
  Buffer splice(const Indices& tags) const;

  // A render is the text with no mark, and the few tags of one id spliced in.
  std::string unmarked_;
  std::string marks_;
  std::vector<Tag> tags_;
  std::vector<std::string> ids_;
  std::unordered_map<std::string, std::vector<uint32_t>, TextHash> by_id_;
};

}  // namespace mapgraft
