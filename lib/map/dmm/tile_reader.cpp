#include "map/dmm/tile_reader.hpp"

#include "base/text.hpp"
#include "map/dmm/tgm_matcher.hpp"
#include "map/markers.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

constexpr size_t copied_block = Buffer::padding;

void count_path(std::string_view path, ReadTile& tile) {
  tile.paths |= bits_of(path);
  // Without branches: where the turf comes in a tile is not something a processor can predict.
  const unsigned root_ends = unsigned{path.data()[5] == '/'} | unsigned{path.size() == 5};
  tile.turfs += unsigned{has_text_at(path.data(), "/turf")} & root_ends;
  tile.areas += unsigned{has_text_at(path.data(), "/area")} & root_ends;
  if (may_be_modular(path.data())) [[unlikely]]
    tile.may_be_modular = true;
}

}  // namespace

inline char* TileReader::make_room(size_t size) {
  if (size_ + size + copied_block > rewritten_.size()) [[unlikely]]
    rewritten_.resize(size_ + size + 16 * copied_block);
  return rewritten_.data() + std::exchange(size_, size_ + size);
}

// For a part of the source. Most are shorter than a block, which takes no call to copy.
inline void TileReader::put(std::string_view part) {
  char* const out = make_room(part.size());
  if (part.size() <= copied_block) {
    std::memcpy(out, part.data(), copied_block);
  } else {
    std::memcpy(out, part.data(), part.size());
  }
}

template <size_t size>
void TileReader::put(const char (&sign)[size]) {
  std::memcpy(make_room(size - 1), sign, size);
}

ReadTile TileReader::read(size_t open) {
  const char* const bytes = text_.data();
  ReadTile tile;
  size_ = 0;
  size_t at = skip_gap(text_, open + 1);
  while (bytes[at] != ')') {
    const std::string_view path(bytes + at, scanner_.skip_path(bytes + at));
    if (!path.starts_with('/')) unexpected(at, open, "a type path");
    count_path(path, tile);
    if (size_ != 0) put(",\n");
    put(path);
    at = skip_gap(text_, at + path.size());
    if (bytes[at] == '{') at = skip_gap(text_, rewrite_vars(at));
    if (bytes[at] == ',') {
      at = skip_gap(text_, at + 1);
    } else if (bytes[at] != ')') {
      unexpected(at, open, "\",\" or \")\" after an atom");
    }
  }
  tile.text = {rewritten_.data(), size_};
  tile.end = at + 1;
  return tile;
}

size_t TileReader::rewrite_vars(size_t brace) {
  const char* const bytes = text_.data();
  const size_t bare = size_;
  size_t at = skip_gap(text_, brace + 1);
  while (bytes[at] != '}') {
    const std::string_view name(bytes + at, scanner_.skip_word(bytes + at));
    if (name.empty()) unexpected(at, brace, "a var's name");
    at = skip_gap(text_, at + name.size());
    if (bytes[at] != '=') {
      fail_expecting(source_, at, fmt::format("\"=\" after the var {}", in_quotes(name)));
    }
    const size_t start = skip_gap(text_, at + 1);
    const char* const simple_end = skip_simple_value(scanner_, bytes + start);
    const bool is_simple = simple_end != nullptr && (*simple_end == ';' || *simple_end == '}');
    const size_t end =
        is_simple ? static_cast<size_t>(simple_end - bytes) : value_end(start, brace);
    size_ == bare ? put("{\n\t") : put(";\n\t");
    put(name);
    put(" = ");
    put({bytes + start, end - start});
    at = skip_gap(text_, end);
    if (bytes[at] == ';') at = skip_gap(text_, at + 1);
  }
  if (size_ != bare) put("\n\t}");
  return at + 1;
}

size_t TileReader::value_end(size_t start, size_t brace) const {
  using Problem = ValueEnd::Problem;
  const auto [at, problem] = find_value_end(text_, start);
  switch (problem) {
    case Problem::none: break;
    case Problem::empty: source_.fail(at, "this var has no value");
    case Problem::unclosed_string: source_.fail(at, "this string is never closed");
    case Problem::unclosed_comment: source_.fail(at, "this comment is never closed");
    case Problem::unclosed_bracket:
      source_.fail(at, fmt::format("this \"{}\" is never closed", text_[at]));
    case Problem::stray_bracket:
      source_.fail(at, fmt::format("this \"{}\" closes nothing", text_[at]));
    case Problem::unclosed_vars: source_.fail(brace, "this brace is never closed");
    case Problem::missing_semicolon:
      source_.fail(at, "a \";\" is missing here, before the next var");
    case Problem::conflict_marker: source_.fail(at, "this is a merge-conflict marker");
    case Problem::too_deep:
      source_.require_within(UINT64_MAX, limits::nesting, "levels of nesting in a value", at);
  }
  return at;
}

void TileReader::unexpected(size_t at, size_t open, std::string_view wanted) const {
  const char c = text_.data()[at];
  const bool next_entry = c == '\0' || ((c == '"' || c == '(') && text_[at - 1] == '\n');
  if (text_[open] == '(' && next_entry) {
    source_.fail(open, "this tile is never closed", "a \")\" is missing after its area");
  }
  if (text_[open] == '{' && (next_entry || c == '/' || c == ')' || c == ',')) {
    source_.fail(open, "this brace is never closed");
  }
  fail_expecting(source_, at, wanted);
}

void fail_expecting(const Source& source, size_t at, std::string_view wanted) {
  const std::string_view rest = source.text().substr(at);
  if (rest.starts_with("/*")) source.fail(at, "this comment is never closed");
  const std::string_view found = rest.substr(0, std::min<size_t>(rest.find('\n'), 30));
  source.fail(at, fmt::format("expected {}, but found {}", wanted,
                              rest.empty()    ? "the end of the file"
                              : found.empty() ? "the end of the line"
                                              : in_quotes(found)));
}

std::string read_atoms(std::string_view atoms, const Location& where) {
  try {
    const Source source("", fmt::format("({}\n)", atoms));
    TileReader reader(source, best_scanner());
    const ReadTile tile = reader.read(0);
    if (tile.end != source.text().size()) source.fail(0, "a \")\" closes nothing");
    return std::string(tile.text);
  } catch (const Error& error) {
    throw Error(ErrorCode::config, where,
                fmt::format("in the atoms {}: {}", in_quotes(atoms), error.cause),
                "write atoms as a map does, such as /obj/item/pen{dir = 4}");
  }
}

}  // namespace mapgraft
