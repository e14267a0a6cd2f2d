#include "map/atom.hpp"

#include <algorithm>
#include <utility>

#include "map/value.hpp"

namespace mapgraft {
namespace {

// Visits the vars whose `{` is at `brace`, and returns the offset past their `}`.
template <class Visit>
size_t walk_vars(std::string_view text, size_t brace, Visit visit) {
  size_t at = brace;
  do {
    const size_t name = at + 3;  // "{\n\t" or ";\n\t"
    const size_t value = text.find(' ', name) + 3;
    const ValueEnd end = find_value_end(text, value);
    if (end.problem != ValueEnd::Problem::none) {
      throw Error(ErrorCode::internal, {}, "a tile's text is not in its normal form");
    }
    at = end.offset;
    visit(Var{text.substr(name, value - 3 - name), text.substr(value, at - value)});
  } while (text[at] == ';');
  return at + 3;  // "\n\t}"
}

}  // namespace

Atom take_atom(std::string_view& tile) {
  // A path is the whole of its line, but for the "," or "{" at the end.
  const size_t line_end = tile.find('\n');
  const size_t path_end = line_end == nowhere ? tile.size() : line_end - 1;
  const bool has_vars = line_end != nowhere && tile[path_end] == '{';
  const size_t end = has_vars ? walk_vars(tile, path_end, [](const Var&) {}) : path_end;
  const Atom atom{tile.substr(0, path_end), tile.substr(0, end)};
  tile.remove_prefix(std::min(end + atom_separator.size(), tile.size()));
  return atom;
}

std::vector<Var> Atom::vars() const {
  std::vector<Var> vars;
  if (text.size() > path.size()) {
    constexpr size_t usual_vars = 6;
    vars.reserve(usual_vars);
    walk_vars(text, path.size(), [&](const Var& var) { vars.push_back(var); });
  }
  return vars;
}

std::optional<std::string_view> Atom::var(std::string_view name) const {
  std::optional<std::string_view> value;
  if (text.size() == path.size()) return value;
  walk_vars(text, path.size(), [&](const Var& var) {
    if (var.name == name) value = var.value;
  });
  return value;
}

std::optional<Atom> find_atom(std::string_view tile, std::string_view path) {
  std::optional<Atom> found;
  for_each_atom(tile, [&](const Atom& atom) {
    if (atom.path == path) found = atom;
  });
  return found;
}

void append_atoms(std::string& tile, std::string_view atoms) {
  if (!tile.empty() && !atoms.empty()) tile += atom_separator;
  tile += atoms;
}

std::string join_atoms(std::initializer_list<std::string_view> runs) {
  size_t size = 0;
  for (const std::string_view run : runs) size += run.size() + atom_separator.size();
  std::string tile;
  tile.reserve(size);
  for (const std::string_view run : runs) append_atoms(tile, run);
  return tile;
}

Layers::Layers(std::string_view tile) {
  for_each_atom(tile, [&](const Atom& atom) {
    const Layer layer = atom.layer();
    if (layer == Layer::turf) turf = atom.path;
    if (layer == Layer::area) area = atom.path;
    std::string_view& run = layer == Layer::object ? objects : layer == Layer::turf ? turfs : areas;
    std::string& copy = gathered_.at(static_cast<size_t>(layer));
    if (run.empty()) {
      run = atom.text;
    } else if (copy.empty() &&
               run.data() + run.size() + atom_separator.size() == atom.text.data()) {
      run = {run.data(), run.size() + atom_separator.size() + atom.text.size()};
    } else {
      if (copy.empty()) copy = run;
      append_atoms(copy, atom.text);
      run = copy;
    }
  });
}

AtomDraft::AtomDraft(std::string_view its_path, const std::vector<Var>& vars) : path(its_path) {
  constexpr size_t usually_added = 2;
  vars_.reserve(vars.size() + usually_added);
  for (const Var& var : vars) vars_.emplace_back(var.name, var.value);
}

std::optional<std::string> AtomDraft::get(std::string_view name) const {
  const auto found = std::find_if(vars_.rbegin(), vars_.rend(),
                                  [&](const auto& var) { return var.first == name; });
  return found == vars_.rend() ? std::nullopt : std::optional(found->second);
}

void AtomDraft::set(std::string_view name, std::string value) {
  const auto found = std::find_if(vars_.rbegin(), vars_.rend(),
                                  [&](const auto& var) { return var.first == name; });
  if (found != vars_.rend()) {
    found->second = std::move(value);
    return;
  }
  // Map editors sort vars by name.
  const auto later = std::ranges::find_if(vars_, [&](const auto& var) { return var.first > name; });
  vars_.emplace(later, name, std::move(value));
}

void AtomDraft::erase(std::string_view name) {
  std::erase_if(vars_, [&](const auto& var) { return var.first == name; });
}

std::string AtomDraft::text() const {
  if (vars_.empty()) return path;
  size_t size = path.size() + std::string_view("\n\t}").size();
  for (const auto& [name, value] : vars_) {
    size += std::string_view(";\n\t = ").size() + name.size() + value.size();
  }
  std::string text;
  text.reserve(size);
  text += path;
  for (const auto& [name, value] : vars_) {
    text.append(text.size() == path.size() ? "{\n\t" : ";\n\t")
        .append(name)
        .append(" = ")
        .append(value);
  }
  text += "\n\t}";
  return text;
}

}  // namespace mapgraft
