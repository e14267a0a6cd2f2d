// Types, vars and sprites that a map or a config names, and that the codebase does not have.
#include <algorithm>
#include <set>
#include <unordered_set>

#include "tools/check/check_context.hpp"
#include "tools/code/dm/lexer.hpp"
#include "tools/code/queries.hpp"
#include "tools/search/turns.hpp"

namespace mapgraft::lint {

constexpr Lint unknown_type{
    "unknown-type", Topic::code,
    "The code does not declare an atom's type, or a type that is named in a var's value.",
    "Use the similar type that the message suggests, or declare the type."};
constexpr Lint unknown_var{"unknown-var", Topic::code,
                           "An atom sets a var that its type does not have, such as `weight` on a "
                           "marker that does not declare it.",
                           "Remove the var, or declare it."};
constexpr Lint missing_sprite{"missing-sprite", Topic::code,
                              "The map or a turn sets an `icon_state` that is not in the atom's "
                              "icon, or the icon cannot be read.",
                              "Use the similar state that the message suggests, or give the type "
                              "[a `states` rule](rules.md#types)."};
constexpr Lint unread_code{"unread-code", Topic::code,
                           "The `.dme` could not be read. Or a name was not found, but may be "
                           "declared in a part of the code that could not be read.",
                           "Run `mapgraft types`, which lists what it could not read."};

namespace {

using dm::Constant;
using dm::Token;
using dm::TokenKind;
using dm::TypeId;

// The type paths in a var's value, outside its strings. Those of procs are left out.
std::vector<std::string> paths_in(std::string_view value) {
  std::vector<std::string> paths;
  if (!contains(value, "/")) return paths;
  const Buffer text(value);
  dm::Lexer lexer(text.view());
  bool may_start = true;
  Token token;
  for (lexer.read(token); token.kind != TokenKind::file_end; lexer.read(token)) {
    std::string path;
    while (may_start && token.is('/')) {
      lexer.read(token);
      if (token.kind != TokenKind::word) break;
      path.append("/").append(token.text);
      lexer.read(token);
    }
    if (!path.empty() && !contains(path, "/proc/") && !contains(path, "/verb/"))
      paths.push_back(path);
    // After an operand, a slash divides.
    may_start = (token.kind == TokenKind::punctuation && !token.closes()) ||
                token.kind == TokenKind::line_start || token.is_word("new");
  }
  return paths;
}

// One thing that is wrong with an atom.
struct Complaint {
  const Lint* lint;
  std::string cause;
  std::string message;
};

class NameChecker {
 public:
  NameChecker(const CheckContext& context, const Codebase& codebase)
      : context_(context), codebase_(codebase), tree_(codebase.types()) {}

  void check_file(const std::string& path, const Map& map) {
    // The first cell of each tile, in the order of the file.
    std::vector<std::optional<Coord>> first_cell(map.tiles.size());
    const Size size = map.grid.size();
    for (size_t i = map.grid.cells().size(); i-- > 0;)
      first_cell[map.grid.cells()[i]] = size.coord_of(i);
    for (const std::optional<Coord>& at : first_cell) {
      if (!at) continue;
      for_each_atom(map.tile_at(*at), [&](const Atom& atom) {
        for (const Complaint& complaint : complaints_of(atom))
          warn(complaint, path, map, *at, atom);
      });
    }
  }

  void check_config() {
    for (const auto& [text, where] : context_.project.plan.named_atoms) {
      for_each_atom(text, [&, &where = where](const Atom& atom) {
        for (const auto& [lint, cause, message] : complaints_of(atom)) {
          told_.insert(message);
          context_.warn(*lint, nullptr, {cause, where, message});
        }
      });
    }
  }

  // Only what the turn itself makes wrong.
  void check_turn(const PossibleTurn& possible) {
    const Variant* variant = possible.variant;
    const Map& map = variant != nullptr ? variant->source->map : context_.project.map;
    const std::string& path =
        variant != nullptr ? variant->source->path : context_.project.map_path;
    std::unordered_set<TileId> seen;
    (variant != nullptr ? variant->box : map.grid.box()).for_each([&](Coord at) {
      if (!seen.insert(map.grid[at]).second) return;
      for_each_atom(map.tile_at(at), [&](const Atom& atom) {
        for (const Complaint& complaint : made_by_turn(atom, possible.turn))
          warn(complaint, path, map, at, atom);
      });
    });
    for (const NamedAtoms* named : possible.painted) {
      for_each_atom(named->text, [&](const Atom& atom) {
        for (const auto& [lint, cause, message] : made_by_turn(atom, possible.turn))
          context_.warn(*lint, nullptr, {cause, named->where, message});
      });
    }
  }

  // The trial rolls have left what they wrote in the editor's table. So this finds what no file
  // spells out, such as a var that a Replace keeps on a type that lacks it.
  void check_written_tiles() {
    const TileTable& tiles = context_.analysis.editor.tiles;
    for (auto id = static_cast<TileId>(context_.project.map.tiles.size()); id < tiles.size();
         ++id) {
      if (tiles.pile(id) != nullptr) continue;
      const std::string tile = without_turns(std::string(tiles.text(id)));
      for_each_atom(tile, [&](const Atom& atom) {
        for (const auto& [lint, cause, message] : complaints_of(atom)) {
          if (lint != &unknown_var || told_.contains(message)) continue;
          const Operation* op = painter_of(atom.path);
          if (op != nullptr)
            context_.warn(*lint, op, {cause, op->info.where, "in what this writes, " + message});
        }
      });
    }
  }

 private:
  std::vector<Complaint> made_by_turn(const Atom& atom, Turn turn) {
    const std::string text =
        without_turns(std::string(context_.analysis.editor.trial_turner().turned(atom, turn).text));
    std::string_view rest = text;
    const std::vector<Complaint>& before = complaints_of(atom);
    std::vector<Complaint> made;
    for (const auto& [lint, cause, message] : complaints_of(take_atom(rest))) {
      if (is_among(lint, before, &Complaint::lint)) continue;
      made.push_back({lint, cause,
                      fmt::format("when {} is {}turned by {}: {}", atom.path,
                                  turn.mirror ? "mirrored and " : "", turn.angle(), message)});
    }
    return made;
  }

  const Operation* painter_of(std::string_view path) const {
    for (const Operation* op : context_.project.plan.all) {
      const Paints* paints = std::get_if<Paints>(&op->effect);
      if (paints != nullptr && is_among(path, paints->paths)) return op;
    }
    return nullptr;
  }

  // Once for each file.
  void warn(const Complaint& complaint, const std::string& path, const Map& map, Coord at,
            const Atom& atom) {
    if (!told_in_file_.emplace(path, complaint.message).second) return;
    told_.insert(complaint.message);
    context_.warn(*complaint.lint, nullptr,
                  {complaint.cause, place_of(atom, path, map, at), complaint.message, at,
                   &map == &context_.project.map});
  }

  const std::vector<Complaint>& complaints_of(const Atom& atom) {
    if (const auto known = by_atom_.find(atom.text); known != by_atom_.end()) return known->second;
    std::vector<Complaint> found;
    if (const std::optional<TypeId> type = find_type(atom.path, "", found)) {
      check_vars(atom, *type, found);
      check_sprite(atom, *type, found);
    }
    return by_atom_.emplace(atom.text, std::move(found)).first->second;
  }

  // A name may be declared in a file that could not be read, and is then not called unknown.
  bool is_in_doubt(std::string_view name, std::string_view cause, std::string_view what,
                   std::vector<Complaint>& found) const {
    const std::string_view file = codebase_.gaps().file_that_may_declare(name);
    if (file.empty()) return false;
    found.push_back(
        {&unread_code, std::string(cause),
         fmt::format("{} was not checked, since {} could not be read whole", what, file)});
    return true;
  }

  std::optional<TypeId> find_type(std::string_view path, std::string_view where,
                                  std::vector<Complaint>& found) {
    const std::optional<TypeId> type = tree_.find(path);
    if (type) return type;
    std::string_view missing = path;
    while (missing.rfind('/') != 0 && !tree_.find(missing.substr(0, missing.rfind('/')))) {
      missing = missing.substr(0, missing.rfind('/'));
    }
    if (is_in_doubt(missing.substr(missing.rfind('/') + 1), path, path, found)) return type;
    // Each search goes through every type, so a flood of unknown ones gets no more.
    const auto [close, is_new] = suggestions_.try_emplace(std::string(path));
    if (is_new && suggestions_.size() <= limits::findings)
      close->second = nearest_type(tree_, path);
    found.push_back(
        {&unknown_type, std::string(path),
         fmt::format("the type {}{} is not declared{}", path, where, advice(close->second))});
    return std::nullopt;
  }

  static std::string advice(std::string_view close) {
    return close.empty() ? "" : fmt::format("\n  did you mean {}?", close);
  }

  void check_vars(const Atom& atom, TypeId type, std::vector<Complaint>& found) {
    for (const auto& [name, value] : atom.vars()) {
      for (const std::string& path : paths_in(value)) {
        find_type(path, fmt::format(", in the {} of {},", name, atom.path), found);
      }
      if (tree_.declaration(type, name) != nullptr ||
          is_in_doubt(name, fmt::format("{} {}", name, atom.path),
                      fmt::format("the var {} of {}", name, atom.path), found)) {
        continue;
      }
      std::vector<std::string_view> names;
      for (TypeId up = type; up != dm::root_type; up = tree_.parent(up)) {
        for (const dm::VarEntry& entry : tree_.own_vars(up)) {
          if (entry.is_declared) names.push_back(tree_.names.text(entry.name));
        }
      }
      found.push_back(
          {&unknown_var, fmt::format("{} {}", atom.path, name),
           fmt::format("{} has no var {}{}", atom.path, name, advice(nearest(name, names)))});
    }
  }

  void check_sprite(const Atom& atom, TypeId type, std::vector<Complaint>& found) const {
    const Constant state = dm::fold(atom.var("icon_state").value_or("null"));
    if (!state.is(Constant::Kind::text) || state.text.empty()) return;
    const std::optional<std::string_view> own_icon = atom.var("icon");
    const Constant resource =
        own_icon ? dm::fold(*own_icon) : codebase_.value(type, "icon").value_or(Constant{});
    if (!resource.is(Constant::Kind::resource)) return;
    const Icon& icon = codebase_.icon(context_.analysis.request.files, resource.text);
    if (icon.error) {
      found.push_back({&missing_sprite, std::string(atom.path),
                       fmt::format("the icon of {} is not usable: {}: {}", atom.path,
                                   icon.error->where.text(), icon.error->cause)});
    }
    if (!icon.description || icon.description->states.contains(state.text)) return;
    std::vector<std::string_view> names;
    for (const auto& [name, unused] : icon.description->states) names.push_back(name);
    const std::string_view close = nearest(state.text, names);
    found.push_back(
        {&missing_sprite, fmt::format("{} {}", atom.path, in_quotes(state.text)),
         fmt::format("{} has the icon_state {}, which {} lacks{}", atom.path, in_quotes(state.text),
                     resource.text, advice(close.empty() ? "" : in_quotes(close)))});
  }

  const CheckContext& context_;
  const Codebase& codebase_;
  const dm::TypeTree& tree_;
  std::unordered_map<std::string, std::vector<Complaint>, TextHash, std::equal_to<>> by_atom_;
  std::map<std::string, std::string> suggestions_;
  std::set<std::pair<std::string, std::string>> told_in_file_;
  std::set<std::string> told_;
};

void find_unknown_names(const CheckContext& context) {
  const FoundCodebase& found = context.open.codebase();
  if (found.error)
    context.warn(unread_code, nullptr,
                 {"codebase", found.error->where, Finding::of(*found.error).message});
  context.note_rules("types and sprites", found.codebase ? "" : "there is no codebase");
  if (!found.codebase)
    return context.note("types, vars and sprites were not checked, since " + found.why_none);
  if (const auto& gaps = found.codebase->gaps().warnings.all(); !gaps.empty()) {
    context.note(
        fmt::format("reading the codebase gave {}, which `mapgraft types` lists; the first is {}",
                    count_of(gaps.size(), "warning"), gaps[0].text()));
  }
  NameChecker checker(context, *found.codebase);
  checker.check_file(context.project.map_path, context.project.map);
  for (const Submap& submap : context.project.plan.submaps)
    checker.check_file(submap.path, submap.map);
  checker.check_config();
  for (const PossibleTurn& turn : find_possible_turns(context.analysis)) checker.check_turn(turn);
  checker.check_written_tiles();
}

}  // namespace

extern const Detector unknown_names_detector{
    .lints = {&unknown_type, &unknown_var, &missing_sprite, &unread_code},
    .find = find_unknown_names};

}  // namespace mapgraft::lint
