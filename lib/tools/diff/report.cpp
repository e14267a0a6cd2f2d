// A diff as Markdown for people, and as JSON for programs.
#include "base/json_writer.hpp"
#include "base/unicode.hpp"
#include "tools/diff/diff.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft {
namespace {

using Kind = MapChange::Kind;

// Both are in the order of their enums.
constexpr std::array<std::string_view, 6> kind_names = {"map",  "variant", "config",
                                                        "odds", "finding", "access"};
constexpr std::array<std::string_view, 5> atom_verbs = {"edited", "moved", "added", "removed",
                                                        "reordered"};

// Any text on one line, with nothing left in it that Markdown or HTML would act on.
std::string plain(std::string_view text) {
  constexpr size_t longest = 400;
  const std::string valid = as_utf8(text);
  std::string escaped;
  std::string_view rest = valid;
  for (size_t count = 0; const std::optional<char32_t> character = take_character(rest); ++count) {
    if (count == longest) return escaped + "...";
    if (std::u32string_view(U"<>&*_`[]\\|~#!$@:").find(*character) != nowhere) {
      escaped += fmt::format("&#{};", static_cast<int>(*character));
    } else {
      const bool is_control = *character < U' ' || (*character >= 0x7F && *character < 0xA0);
      append_utf8(escaped, is_control ? U' ' : *character);
    }
  }
  return escaped;
}

std::string code(std::string_view text) {
  constexpr size_t longest = 200;
  const bool is_safe = !text.empty() && text.size() <= longest &&
                       text == printable(as_utf8(text)) &&
                       text.find_first_of("\t`<>[]|") == nowhere;
  return is_safe ? fmt::format("`{}`", text) : fmt::format("<code>{}</code>", plain(text));
}

std::string line_of(const AtomChange& atom) {
  using Verb = AtomChange::Kind;
  if (atom.kind == Verb::reordered)
    return fmt::format("- reordered the atoms at ({})\n", atom.at.text());
  std::string line =
      fmt::format("- {} {} ", atom_verbs.at(static_cast<size_t>(atom.kind)), code(atom.path));
  line += atom.kind == Verb::moved
              ? fmt::format("from ({}) to ({})\n", atom.from.text(), atom.at.text())
              : fmt::format("at ({})\n", atom.at.text());
  for (const auto& [name, before, after] : atom.vars) {
    const auto value = [](const std::optional<std::string>& it) {
      return it ? code(*it) : "unset";
    };
    line += atom.kind == Verb::edited
                ? fmt::format("  - {}: {} → {}\n", code(name), value(before), value(after))
                : fmt::format("  - {} = {}\n", code(name), value(after ? after : before));
  }
  return line;
}

// A sentence with a space before it, or "".
std::string other_maps_of(const MapChange& change) {
  constexpr size_t most = 3;
  const std::vector<std::string>& maps = change.also_on;
  if (maps.empty()) return "";
  const auto named = list_of(std::span(maps).first(std::min(maps.size(), most)), code);
  return fmt::format(" The same goes for {}{}.", joined(named, ", "),
                     maps.size() > most ? " and " + count_of(maps.size() - most, "more map") : "");
}

std::string section_of(const MapChange& change) {
  constexpr size_t most_atoms = 60;
  std::string text =
      change.kind == Kind::variant
          ? fmt::format("\n### The variant {} is {}\n\n", code(change.variant), change.status)
      : change.kind == Kind::config
          ? fmt::format("\n### The config {} is {}\n\n", code(change.file), change.status)
          : fmt::format("\n### The map is {}\n\n", change.status);
  if (change.kind == Kind::variant)
    text += fmt::format("The places below are in {}. ", code(change.file));
  if (change.site)
    text +=
        fmt::format("It is shown at the site {}. ", code(change.op + "@" + change.site->text()));
  if (change.kind != Kind::variant && change.box && change.status == "changed")
    text += fmt::format("From ({}) to ({}). ", change.box->corner.text(),
                        change.box->far_corner().text());
  text = std::string(trim_end(text + plain(change.remark))) + "\n";
  if (!change.also_on.empty()) text += "\n" + other_maps_of(change).substr(1) + "\n";
  if (change.picture)
    text += fmt::format("\n![Before and after]({})\n", picture_name(*change.picture));
  if (!change.atoms.empty()) text += '\n';
  for (size_t i = 0; i < std::min(change.atoms.size(), most_atoms); ++i)
    text += line_of(change.atoms[i]);
  if (change.atoms.size() > most_atoms)
    text += fmt::format("- and {} more, which `--format json` lists\n",
                        change.atoms.size() - most_atoms);
  return text;
}

std::string section_of(const std::vector<NotCompared>& all) {
  constexpr size_t most = 100;
  std::string text = "\n## Not compared\n\n";
  for (size_t i = 0; i < std::min(all.size(), most); ++i)
    text += fmt::format("- {}: {}\n", code(all[i].file), plain(all[i].reason));
  if (all.size() > most)
    text += fmt::format("- and {} more, which `--format json` lists\n", all.size() - most);
  return text;
}

std::string item_of(const MapChange& change) {
  if (!change.finding) {
    return fmt::format("- {} at {}: {:.4g}% → {:.4g}%{}\n", code(change.variant),
                       code(change.op + "@" + change.site.value_or(Coord{}).text()),
                       100 * change.old_chance, 100 * change.new_chance,
                       change.remark.empty() ? "" : ", sampled");
  }
  const Finding& finding = *change.finding;
  if (change.kind == Kind::access)
    return fmt::format("- at ({}): {}\n", finding.at.value_or(Coord{}).text(),
                       plain(finding.message));
  return fmt::format(
      "- **{}** {} {} in {}{}: {}{}\n", change.status, severity_of(finding), code(finding.name),
      code(Location(change.file, finding.where.line).text()),
      finding.is_of_change ? fmt::format(", at ({})", finding.at.value_or(Coord{}).text()) : "",
      plain(finding.message), other_maps_of(change));
}

void write_atom(JsonWriter& json, const AtomChange& atom) {
  json.begin_object()
      .field("change", atom_verbs.at(static_cast<size_t>(atom.kind)))
      .field("path", atom.path)
      .field("at", atom.at);
  if (atom.kind == AtomChange::Kind::moved) json.field("from", atom.from);
  json.key("vars").begin_list();
  for (const auto& [name, before, after] : atom.vars) {
    json.begin_object().field("name", name).field("old", before).field("new", after).end_object();
  }
  json.end_list().end_object();
}

void write_change(JsonWriter& json, const MapChange& change) {
  json.begin_object()
      .field("kind", kind_names.at(static_cast<size_t>(change.kind)))
      .field("status", change.status);
  for (const auto& [key, text] : {std::pair("map", &change.map),
                                  {"file", &change.file},
                                  {"variant", &change.variant},
                                  {"op", &change.op},
                                  {"remark", &change.remark}}) {
    if (!text->empty()) json.field(key, *text);
  }
  if (!change.also_on.empty()) json.list("also_on", change.also_on);
  if (change.site) json.field("site", *change.site);
  if (change.box)
    json.key("box")
        .begin_list()
        .value(change.box->corner)
        .value(change.box->far_corner())
        .end_list();
  if (change.picture) json.field("picture", picture_name(*change.picture));
  if (change.kind == Kind::odds) {
    json.field("old", tidy_chance(change.old_chance)).field("new", tidy_chance(change.new_chance));
  } else if (const std::optional<Finding>& finding = change.finding) {
    json.field("name", finding->name);
    if (change.kind == Kind::finding) json.field("severity", severity_of(*finding));
    json.field("line", std::max(finding->where.line, 1));
    if (finding->at && finding->at_is_on_map) json.field("at", *finding->at);
    json.field("message", finding->message);
    if (!finding->command.empty()) json.field("command", finding->command);
  } else {
    json.key("atoms").begin_list();
    for (const AtomChange& atom : change.atoms) write_atom(json, atom);
    json.end_list();
  }
  json.end_object();
}

}  // namespace

std::string picture_name(size_t index) { return fmt::format("change-{:03}.png", index + 1); }

std::string write_markdown(const Diff& diff) {
  constexpr size_t most_bytes = 900'000;  // GitHub refuses a job summary of over 1 MiB
  std::string text = "# Map changes\n";
  if (diff.changes.empty() && diff.not_compared.empty()) return text + "\nNo map has changed.\n";
  if (!diff.not_compared.empty()) text += section_of(diff.not_compared);
  const MapChange* last = nullptr;
  for (const MapChange& change : diff.changes) {
    const bool is_new_map = last == nullptr || last->map != change.map;
    std::string more = is_new_map ? fmt::format("\n## {}\n", code(change.map)) : "";
    const bool is_item = change.kind == Kind::odds || change.finding;
    if (is_item && (is_new_map || last->kind != change.kind))
      more += change.kind == Kind::access ? "\n### Access\n\n"
              : change.finding            ? "\n### Findings\n\n"
                                          : "\n### Odds\n\n";
    more += is_item ? item_of(change) : section_of(change);
    if (text.size() + more.size() > most_bytes) {
      return text + fmt::format("\nThere are {} more changes, which `--format json` lists.\n",
                                diff.changes.data() + diff.changes.size() - &change);
    }
    text += more;
    last = &change;
  }
  return text;
}

std::string write_json(const Diff& diff) {
  JsonWriter json;
  json.begin_object().field("format", 1).key("changes").begin_list();
  for (const MapChange& change : diff.changes) write_change(json, change);
  json.end_list().key("not_compared").begin_list();
  for (const auto& [file, reason] : diff.not_compared)
    json.begin_object().field("file", file).field("reason", reason).end_object();
  json.end_list().key("pictures").begin_list();
  for (size_t i = 0; i < diff.pictures.size(); ++i) json.value(picture_name(i));
  return json.end_list().field("warnings", diff.warnings).end_object().take();
}

}  // namespace mapgraft
