#include "tools/edit/new_markers.hpp"

#include "map/value.hpp"

namespace mapgraft {

NewMarkers markers_for(OpenProject& open, const std::string& id) {
  const Codebase* code = open.codebase().codebase.get();
  const auto find = [&](const std::string& path) {
    return code != nullptr ? code->types().find(path) : std::nullopt;
  };
  const auto lacking_vars = [&](const std::string& path) {
    std::optional<dm::TypeId> type;
    for (std::string above = path; !type && !above.empty(); above.resize(above.rfind('/')))
      type = find(above);
    std::string lines;
    for (const auto& [var, value] : {std::pair{"weight", " = 1"}, {"singleton_id", ""}}) {
      if (code == nullptr || !type || code->types().declaration(*type, var) == nullptr)
        lines += fmt::format("\tvar/{}{}\n", var, value);
    }
    return lines;
  };

  const std::string extract = fmt::format("{}/extract", submap_marker);
  const std::string insert = fmt::format("{}/insert", submap_marker);
  const MarkerPattern named(insert, {{"name", id}});
  const std::string marker_text = atom_for(named);
  const std::optional<Atom> marker = find_atom(marker_text, insert);
  const bool is_taken = std::ranges::any_of(open.project.plan.insertions, [&](const Insertion* it) {
    return marker && it->marker.fits(*marker);
  });
  if (find(extract) && find(insert) && lacking_vars(extract).empty() && !is_taken)
    return {extract, named, ""};

  NewMarkers own{extract + "/" + id, MarkerPattern(insert + "/" + id), ""};
  const std::string vars = lacking_vars(own.extract);
  if (!find(own.extract) || !vars.empty()) own.dm_lines = own.extract + "\n" + vars;
  if (!find(own.insert.path)) own.dm_lines += own.insert.path + "\n";
  return own;
}

std::string atom_for(const MarkerPattern& pattern) {
  AtomDraft atom(pattern.path, {});
  for (const auto& [name, value] : pattern.vars) {
    if (value) atom.set(name, parse_decimal(*value) ? *value : string_literal(*value));
  }
  return atom.text();
}

}  // namespace mapgraft
