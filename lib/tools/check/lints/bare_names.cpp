// bare-name: a value that only the compiler would understand, such as a #define. A rolled map goes
// to the run-time loader.
#include "game/families.hpp"
#include "tools/check/check_context.hpp"
#include "tools/code/dm/lexer.hpp"

namespace mapgraft::lint {

constexpr Lint bare_name{"bare-name", Topic::mistakes,
                         "A var's value is a name, such as `NORTH` or another `#define`. The "
                         "game's run-time map loader does not know such names.",
                         "Write the number or the text itself."};

namespace {

// The first word that is no call, no part of a path, no key of a list and not null; or "".
std::string first_bare_name(std::string_view value) {
  const Buffer text(value);
  dm::Lexer lexer(text.view());
  std::array<dm::Token, 3> tokens;
  auto& [before, token, after] = tokens;
  for (lexer.read(after); after.kind != dm::TokenKind::file_end;) {
    before = std::exchange(token, after);
    lexer.read(after);
    if (token.kind != dm::TokenKind::word || token.is_word("null") || token.is_word("new"))
      continue;
    if (!before.is('/') && !before.is('.') && !before.is('#') && !after.is('(') && !after.is('='))
      return std::string(token.text);
  }
  return "";
}

// A quick test that spares most tiles a closer look. No name is in a value that starts as text or
// as a path, or that is numbers with at most `list` or `null` before them.
bool may_hold_a_name(std::string_view tile) {
  for (size_t at = tile.find('='); at != nowhere; at = tile.find('=', at + 1)) {
    std::string_view rest = tile.substr(std::min(at + 2, tile.size()));
    if (rest.empty() || rest[0] == '"' || rest[0] == '\'' || rest[0] == '/') continue;
    if (rest.starts_with("list(") || rest.starts_with("null")) rest.remove_prefix(4);
    const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || is_letter(c); });
    if (end != rest.end() && *end != '\n') return true;
  }
  return false;
}

template <class Warn>
void check_atom(const Atom& atom, Warn warn) {
  for (const auto& [var, value] : atom.vars()) {
    const std::string name = first_bare_name(value);
    if (name.empty()) continue;
    warn(name, fmt::format("the {} of {} has the name {}, which the run-time loader does not know",
                           var, atom.path, name));
  }
}

void check_file(const CheckContext& context, const std::string& path, const Map& map) {
  std::vector<bool> is_suspect(map.tiles.size());
  for (TileId tile = 0; tile < is_suspect.size(); ++tile)
    is_suspect[tile] = may_hold_a_name(map.tiles.text(tile));
  for (size_t i = 0; i < map.grid.cells().size(); ++i) {
    if (!is_suspect[map.grid.cells()[i]]) continue;
    is_suspect[map.grid.cells()[i]] = false;
    const Coord at = map.grid.coord_of(i);
    for_each_atom(map.tile_at(at), [&](const Atom& atom) {
      // mapgraft reads a marker's vars itself, and knows the compass words.
      if (context.is_marker(atom.path)) return;
      check_atom(atom, [&](const std::string& name, const std::string& message) {
        context.warn(bare_name, nullptr,
                     {.cause = name,
                      .where = place_of(atom, path, map, at),
                      .message = message,
                      .at = at,
                      .at_is_on_map = &map == &context.project.map,
                      .cells = {at}});
      });
    });
  }
}

void find_bare_names(const CheckContext& context) {
  const Family* family = context.types.family();
  if (family != nullptr && family->compiles_its_maps && context.project.plan.operations.empty())
    return;
  check_file(context, context.project.map_path, context.project.map);
  for (const Submap& submap : context.project.plan.submaps)
    check_file(context, submap.path, submap.map);
  for (const NamedAtoms& named : context.project.plan.named_atoms) {
    for_each_atom(named.text, [&](const Atom& atom) {
      check_atom(atom, [&](const std::string& name, const std::string& message) {
        context.warn(bare_name, nullptr,
                     {.cause = name, .where = named.where, .message = message, .cells = {Coord{}}});
      });
    });
  }
}

}  // namespace

extern const Detector bare_names_detector{.lints = {&bare_name}, .find = find_bare_names};

}  // namespace mapgraft::lint
