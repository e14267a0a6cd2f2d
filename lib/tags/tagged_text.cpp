#include "tags/tagged_text.hpp"

#include <algorithm>
#include <numeric>

#include "base/limits.hpp"

namespace mapgraft {
namespace {

struct BodyEnd {
  size_t close;  // the closing ">", or `nowhere`
  size_t read_to;
};

// ">>" pairs are taken from the left, and the first ">" left over closes the tag. If the line ends
// first, the last pair is broken up to close it.
BodyEnd find_body_end(std::string_view text, size_t at) {
  size_t last_pair = nowhere;
  for (; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (text[at] != '>') continue;
    if (text.substr(at, 2) != ">>") return {at, at};
    last_pair = at++;
  }
  return {last_pair, at};
}

// Copies `text` with each doubled character of `doubled` made single.
void append_undoubled(std::string& out, std::string_view text, std::string_view doubled) {
  for (size_t at = 0; at < text.size(); ++at) {
    out += text[at];
    if (doubled.find(text[at]) != nowhere && at + 1 < text.size() && text[at + 1] == text[at]) ++at;
  }
}

}  // namespace

TaggedText::TaggedText(std::string_view text) {
  require_within(text.size(), limits::file_bytes, "bytes in one file");
  size_t copied = 0;
  // A body that starts before this has no ">" on its line, so each line is read once.
  size_t no_close_before = 0;
  for (size_t open = text.find('<'); open != nowhere;
       open = text.find('<', std::max(open + 1, copied))) {
    if (text.substr(open, 3) != "<x:" && text.substr(open, 3) != "<X:") continue;
    size_t id_end = open + 3;
    while (id_end < text.size() && is_tag_id_character(text[id_end])) ++id_end;
    if (id_end == open + 3 || id_end == text.size() ||
        (text[id_end] != '>' && text[id_end] != '?')) {
      continue;
    }

    size_t close = id_end;
    if (text[id_end] == '?') {
      if (id_end < no_close_before) continue;
      const BodyEnd end = find_body_end(text, id_end + 1);
      close = end.close;
      if (close == nowhere) {
        no_close_before = end.read_to;
        continue;
      }
    }
    unmarked_ += text.substr(copied, open - copied);
    add(text.substr(open + 3, id_end - open - 3),
        close == id_end ? "" : text.substr(id_end + 1, close - id_end - 1));
    copied = close + 1;
  }
  unmarked_ += text.substr(copied);
}

void TaggedText::add(std::string_view id, std::string_view body) {
  size_t bar = body.find('|');
  while (bar != nowhere && body.substr(bar, 2) == "||") bar = body.find('|', bar + 2);
  const std::string_view marked = body.substr(0, bar);
  const std::string_view unmarked = bar == nowhere ? "" : body.substr(bar + 1);

  const auto append = [](std::string& out, std::string_view text, std::string_view doubled) {
    const size_t start = out.size();
    append_undoubled(out, text, doubled);
    return Span{static_cast<uint32_t>(start), static_cast<uint32_t>(out.size() - start)};
  };
  require_within(tags_.size() + 1, limits::tags, "tags in one text");
  std::vector<uint32_t>& same_id = by_id_[std::string(id)];
  if (same_id.empty()) ids_.emplace_back(id);
  same_id.push_back(static_cast<uint32_t>(tags_.size()));
  tags_.push_back({append(unmarked_, unmarked.empty() ? " " : unmarked, ">"),
                   append(marks_, marked.empty() ? "X" : marked, ">|")});
}

template <class Indices>
Buffer TaggedText::splice(const Indices& tags) const {
  size_t size = unmarked_.size();
  for (const uint32_t index : tags) {
    size = size + tags_[index].marked.size - tags_[index].unmarked.size;
  }
  Buffer text(size);
  char* out = text.data();
  size_t copied = 0;
  for (const uint32_t index : tags) {
    const Tag& tag = tags_[index];
    out = std::copy_n(unmarked_.data() + copied, tag.unmarked.offset - copied, out);
    out = std::copy_n(marks_.data() + tag.marked.offset, tag.marked.size, out);
    copied = size_t{tag.unmarked.offset} + tag.unmarked.size;
  }
  std::copy_n(unmarked_.data() + copied, unmarked_.size() - copied, out);
  return text;
}

Buffer TaggedText::render(std::string_view id) const {
  const auto found = by_id_.find(std::string(id));
  return found == by_id_.end() ? render_none() : splice(found->second);
}

Buffer TaggedText::render_all() const {
  std::vector<uint32_t> all(tags_.size());
  std::iota(all.begin(), all.end(), 0U);
  return splice(all);
}

}  // namespace mapgraft
