// Finds the types that are one thing facing different ways, or mirror images of each other.
#include "tools/code/summary.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "map/compass.hpp"

namespace mapgraft {
namespace {

using dm::TypeId;

bool has_part(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(name, part); });
}

// Whether these types face or look different, and differ in nothing else but their names.
bool differ_only_in_looks(const Codebase& codebase, const std::vector<TypeId>& types) {
  const dm::TypeTree& tree = codebase.types();
  std::set<std::string_view> vars;
  for (TypeId type : types) {
    const auto is_under = [&](TypeId other) { return tree.is_a(other, type); };
    for (; !std::ranges::all_of(types, is_under); type = tree.parent(type)) {
      for (const dm::VarEntry& entry : tree.own_vars(type))
        vars.insert(tree.names.text(entry.name));
    }
  }
  bool do_looks_differ = false;
  for (const std::string_view var : vars) {
    std::set<std::string> values;
    for (const TypeId type : types)
      values.insert(codebase.value(type, var).value_or(dm::Constant{}).notation());
    if (values.size() == 1 || has_part(var, {"name", "desc", "layer", "plane"})) continue;
    if (!has_part(var, {"dir", "pixel", "offset", "icon", "state", "bound", "smooth", "greyscale"}))
      return false;
    do_looks_differ = true;
  }
  return do_looks_differ;
}

// Or in places that are mirror images.
bool are_drawn_in_one_place(const Codebase& codebase, TypeId a, TypeId b) {
  return std::ranges::all_of(std::array{"pixel_x", "pixel_y"}, [&](std::string_view var) {
    const float first = codebase.value(a, var).value_or(dm::Constant{}).number;
    const float second = codebase.value(b, var).value_or(dm::Constant{}).number;
    return first == second || first == -second;
  });
}

// The path with its last "left" as "right", or "". In "eastleft" that is a word, in "cleft" not.
std::string right_hand_of(std::string path) {
  constexpr std::string_view left = "left";
  const size_t at = path.rfind(left);
  if (at == nowhere || is_letter(path[at + left.size()])) return "";
  const std::optional<CompassWord> word = find_compass_word(path);
  const bool starts_word = !is_letter(path[at - 1]) || (word && word->offset + word->length == at);
  return starts_word ? path.replace(at, left.size(), "right") : "";
}

// The path without a name such as "flipped", or "".
std::string unflipped(std::string_view path) {
  const std::string whole = std::string(path) + "/";
  for (const std::string_view name : {"/flipped/", "/flip/", "/mirrored/", "/reversed/",
                                      "/inverted/", "/ccw/", "/counterclockwise/"}) {
    const size_t at = whole.find(name);
    if (at != nowhere) return whole.substr(0, at).append(path.substr(at + name.size() - 1));
  }
  return "";
}

}  // namespace

std::optional<bool> has_compass_siblings(const Codebase& codebase, const std::string& path,
                                         const TypeFacts& facts) {
  const std::optional<CompassWord> word = find_compass_word(path);
  if (!word) return std::nullopt;
  std::vector<TypeId> family;
  for (int quarters = 0; quarters < 4; ++quarters) {
    const std::optional<TypeId> sibling = codebase.types().find(std::string(path).replace(
        word->offset, word->length, compass_word(turn_dir(word->dir, {quarters}))));
    if (!sibling) return false;
    family.push_back(*sibling);
  }
  return is_directional(path, *word) || facts.turning == Turning::path ||
         facts.turning == Turning::bend || differ_only_in_looks(codebase, family);
}

std::map<TypeId, TypeId> find_twins(const Codebase& codebase, const TypeRules& rules) {
  const dm::TypeTree& tree = codebase.types();
  std::map<TypeId, TypeId> twins;
  const auto pair = [&](TypeId a, TypeId b) {
    if (twins.contains(a) || twins.contains(b) || !are_drawn_in_one_place(codebase, a, b)) return;
    twins[a] = b;
    twins[b] = a;
  };
  for (TypeId type = 1; type < tree.size(); ++type) {
    const std::string path = tree.path(type);
    const std::optional<TypeId> right = tree.find(right_hand_of(path));
    const std::optional<TypeId> plain = tree.find(unflipped(path));
    const bool fits_in_a_map =
        std::ranges::all_of(path, [](char c) { return c == '/' || is_word(c); });
    if ((!right && !plain) || !fits_in_a_map) continue;
    const TypeFacts facts = rules.facts(path);
    const bool carries_a_flow = facts.is_handed.value_or(false) || facts.turning == Turning::bend ||
                                facts.is(Role::pipe) || facts.is(Role::atmospherics);
    if (right && (carries_a_flow || differ_only_in_looks(codebase, {type, *right})))
      pair(type, *right);
    if (plain && carries_a_flow) pair(type, *plain);
  }
  return twins;
}

}  // namespace mapgraft
