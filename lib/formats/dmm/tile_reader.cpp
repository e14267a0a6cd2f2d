#include "formats/dmm/tile_reader.hpp"

#include "base/text.hpp"
#include "map/atom.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

const char* skip_word(const char* at) {
  while (is_word(*at)) ++at;
  return at;
}

}  // namespace

ReadTile TileReader::read(size_t open) {
  ReadTile tile;
  if (!match_tgm(open, tile)) {
    tile = {};
    rewrite(open, tile);
  }
  return tile;
}

// The fast path: a tile that is already exactly as we would write it needs checking, but no copy.
bool TileReader::match_tgm(size_t open, ReadTile& tile) const {
  const char* at = text_.data() + open;
  if (!has_text_at(at, "(\n/")) return false;
  const char* const start = at + 2;
  do {
    at = scanner_.skip_paths(at + 2, tile.tally);
    if (at != nullptr && *at == '{') at = match_tgm_vars(at);
    if (at == nullptr) return false;
  } while (has_text_at(at, ",\n/"));
  tile.text = {start, static_cast<size_t>(at - start)};
  tile.storage = TileTable::Storage::view;
  tile.end = static_cast<size_t>(at - text_.data()) + 1;
  return *at == ')';
}

const char* TileReader::match_tgm_vars(const char* brace) const {
  const char* at = brace;
  do {
    if (!has_text_at(at + 1, "\n\t") || !is_word(at[3])) return nullptr;
    at = skip_word(at + 3);
    const auto start = static_cast<size_t>(at - text_.data()) + 3;
    if (!has_text_at(at, " = ") || skip_gap(text_, start) != start) return nullptr;
    const ValueEnd end = find_value_end(text_, start);
    if (end.problem != ValueEnd::Problem::none) return nullptr;
    at = text_.data() + end.offset;
  } while (*at == ';');
  return has_text_at(at, "\n\t}") ? at + 3 : nullptr;
}

void TileReader::rewrite(size_t open, ReadTile& tile) {
  const char* const bytes = text_.data();
  rewritten_.clear();
  size_t at = skip_gap(text_, open + 1);
  while (bytes[at] != ')') {
    const std::string_view path(bytes + at,
                                static_cast<size_t>(scanner_.skip_path(bytes + at) - (bytes + at)));
    if (!path.starts_with('/')) unexpected(at, open, "a type path");
    tile.tally.add(path);
    append_atoms(rewritten_, path);
    at = skip_gap(text_, at + path.size());
    if (bytes[at] == '{') at = skip_gap(text_, rewrite_vars(at));
    if (bytes[at] == ',') {
      at = skip_gap(text_, at + 1);
    } else if (bytes[at] != ')') {
      unexpected(at, open, "\",\" or \")\" after an atom");
    }
  }
  tile.text = rewritten_;
  tile.end = at + 1;
}

size_t TileReader::rewrite_vars(size_t brace) {
  const char* const bytes = text_.data();
  const size_t bare = rewritten_.size();
  size_t at = skip_gap(text_, brace + 1);
  while (bytes[at] != '}') {
    const std::string_view name(bytes + at,
                                static_cast<size_t>(skip_word(bytes + at) - (bytes + at)));
    if (name.empty()) unexpected(at, brace, "a var's name");
    at = skip_gap(text_, at + name.size());
    if (bytes[at] != '=') {
      fail_expecting(source_, at, fmt::format("\"=\" after the var {}", in_quotes(name)));
    }
    const size_t start = skip_gap(text_, at + 1);
    const size_t end = value_end(start, brace);
    rewritten_.append(rewritten_.size() == bare ? "{\n\t" : ";\n\t")
        .append(name)
        .append(" = ")
        .append(bytes + start, end - start);
    at = skip_gap(text_, end);
    if (bytes[at] == ';') at = skip_gap(text_, at + 1);
  }
  if (rewritten_.size() != bare) rewritten_ += "\n\t}";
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
      require_within(limits::nesting + 1, limits::nesting, "levels of nesting in a value",
                     source_.locate(at));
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
