#include "tools/diff/wording.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"

namespace mapgraft {
namespace {

// Such as "a, b and c", or "a, b, c and 2 more maps".
std::string first_few(std::vector<std::string> items, size_t most, std::string_view noun) {
  if (items.size() > most) {
    const size_t more = items.size() - most;
    items.resize(most);
    items.push_back(count_of(more, fmt::format("more {}", noun)));
  }
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : joined(items, ", ") + " and " + last;
}

// A sentence with a space before it, or "".
std::string other_maps_of(const MapChange& change, const Wording& wording) {
  if (change.also_on.empty()) return "";
  return fmt::format(" The same goes for {}.",
                     first_few(list_of(change.also_on, wording.code), 3, "map"));
}

// Repaints are told on their own.
bool is_repaint(const AtomChange& atom, const MapChange& change) {
  return !change.repaints.empty() && atom.kind != AtomChange::Kind::edited &&
         is_a(atom.path, "/area");
}

// Such as "2 added, 1 moved".
std::string tally_of(const MapChange& change) {
  std::map<AtomChange::Kind, size_t> counts;
  for (const AtomChange& atom : change.atoms) {
    if (!is_repaint(atom, change)) ++counts[atom.kind];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  for (const auto& [kind, count] : counts)
    parts.push_back(fmt::format("{} {}", count, verb_of(kind)));
  size_t repainted = 0;
  for (const Repaint& it : change.repaints) repainted += it.cells.size();
  if (repainted != 0) parts.push_back(count_of(repainted, "cell") + " in another area");
  return joined(parts, ", ");
}

std::vector<std::string> var_lines_of(const AtomChange& atom, const Wording& wording) {
  const auto value = [&](const std::optional<std::string>& it) {
    return it ? wording.code(*it) : "unset";
  };
  return list_of(atom.vars, [&](const AtomChange::VarChange& var) {
    return atom.kind == AtomChange::Kind::edited
               ? fmt::format("{}: {} → {}", wording.code(var.name), value(var.before),
                             value(var.after))
               : fmt::format("{} = {}", wording.code(var.name),
                             value(var.after ? var.after : var.before));
  });
}

}  // namespace

std::string_view verb_of(AtomChange::Kind kind) {
  constexpr std::array<std::string_view, 5> verbs = {"edited", "moved", "added", "removed",
                                                     "reordered"};
  return verbs.at(static_cast<size_t>(kind));
}

std::string_view list_title_of(const MapChange& change) {
  switch (change.kind) {
    case MapChange::Kind::odds: return "Odds";
    case MapChange::Kind::finding: return "Findings";
    case MapChange::Kind::access: return "Access";
    default: return "";
  }
}

std::string Wording::heading_of(const MapChange& change) const {
  const std::string rooms =
      change.rooms.empty() ? "" : first_few(list_of(change.rooms, plain), 2, "area");
  if (change.kind == MapChange::Kind::map && !change.atoms.empty())
    return fmt::format("{}: {}", rooms.empty() ? "Outside any area" : rooms, tally_of(change));
  const std::string what =
      change.kind == MapChange::Kind::map             ? "The map"
      : change.kind == MapChange::Kind::variant       ? "The variant " + code(change.variant)
      : path::name_of(change.file) == rules_file_name ? "The rules file " + code(change.file)
                                                      : "The config " + code(change.file);
  return fmt::format("{} is {}{}{}", what, change.status, rooms.empty() ? "" : ", in ", rooms);
}

std::string Wording::about(const MapChange& change) const {
  std::string text;
  if (change.kind == MapChange::Kind::variant) {
    text = fmt::format("The places below are in {}. ", code(change.file));
  } else if (change.box && change.status == "changed") {
    const std::string first = change.box->corner.text();
    text = change.box->size.cells() == 1
               ? fmt::format("At ({}). ", first)
               : fmt::format("From ({}) to ({}). ", first, change.box->far_corner().text());
  }
  if (change.site)
    text +=
        fmt::format("It is shown at the site {}. ", code(change.op + "@" + change.site->text()));
  text = std::string(trim_end(text + plain(change.remark))) + other_maps_of(change, *this);
  return std::string(trim(text));
}

std::vector<AtomLine> Wording::lines_of(const MapChange& change) const {
  constexpr size_t most_places = 6;
  std::vector<AtomLine> lines = list_of(change.repaints, [&](const Repaint& it) {
    const std::string place =
        it.cells.size() == 1 ? fmt::format(", at ({})", it.cells[0].text()) : "";
    return AtomLine{"repainted",
                    fmt::format("repainted {} from {} to {}{}", count_of(it.cells.size(), "cell"),
                                code(it.before), code(it.after), place),
                    {},
                    it.cells};
  });
  std::map<std::string, size_t> numbers;  // by all that a line says but for its places
  std::map<size_t, std::vector<std::string>> places;
  for (const AtomChange& atom : change.atoms) {
    if (is_repaint(atom, change)) continue;
    const bool has_moved = atom.kind == AtomChange::Kind::moved;
    AtomLine line{verb_of(atom.kind), "", var_lines_of(atom, *this)};
    line.text =
        fmt::format("{} {} {}", line.verb, atom.path.empty() ? "the atoms" : code(atom.path),
                    has_moved ? "from" : "at");
    const size_t number =
        numbers.try_emplace(line.text + joined(line.vars, "\n"), lines.size()).first->second;
    if (number == lines.size()) lines.push_back(std::move(line));
    if (has_moved) lines[number].cells.push_back(atom.from);
    lines[number].cells.push_back(atom.at);
    places[number].push_back(has_moved
                                 ? fmt::format("({}) to ({})", atom.from.text(), atom.at.text())
                                 : fmt::format("({})", atom.at.text()));
  }
  for (const auto& [number, all] : places)
    lines[number].text += " " + first_few(all, most_places, "place");
  return lines;
}

std::string Wording::item_of(const MapChange& change) const {
  if (!change.finding) {
    return fmt::format("{} at {}: {:.4g}% → {:.4g}%{}", code(change.variant),
                       code(change.op + "@" + change.site.value_or(Coord{}).text()),
                       100 * change.old_chance, 100 * change.new_chance,
                       change.remark.empty() ? "" : ", sampled");
  }
  const Finding& finding = *change.finding;
  const std::string place = finding.at.value_or(Coord{}).text();
  if (change.kind == MapChange::Kind::access)
    return fmt::format("at ({}): {}", place, plain(finding.message));
  return fmt::format("{} {} in {}{}: {}{}", severity_of(finding), code(finding.name),
                     code(Location(change.file, finding.where.line).text()),
                     finding.is_of_change ? fmt::format(", at ({})", place) : "",
                     plain(finding.message), other_maps_of(change, *this));
}

}  // namespace mapgraft
