// A diff as JSON, for programs.
#include "base/json_writer.hpp"
#include "tools/diff/wording.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft {
namespace {

// In the order of its enum.
constexpr std::array<std::string_view, 6> kind_names = {"map",  "variant", "config",
                                                        "odds", "finding", "access"};

void write_atom(JsonWriter& json, const AtomChange& atom) {
  json.begin_object()
      .field("change", verb_of(atom.kind))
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
  if (!change.rooms.empty()) json.list("rooms", change.rooms);
  if (change.site) json.field("site", *change.site);
  if (change.box)
    json.key("box")
        .begin_list()
        .value(change.box->corner)
        .value(change.box->far_corner())
        .end_list();
  if (change.picture) json.field("picture", picture_name(*change.picture));
  if (change.kind == MapChange::Kind::odds) {
    json.field("old", tidy_chance(change.old_chance)).field("new", tidy_chance(change.new_chance));
  } else if (const std::optional<Finding>& finding = change.finding) {
    json.field("name", finding->name);
    if (change.kind == MapChange::Kind::finding) json.field("severity", severity_of(*finding));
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

std::string write_json(const Diff& diff, const std::string& markdown) {
  JsonWriter json;
  json.begin_object().field("format", 1).key("changes").begin_list();
  for (const MapChange& change : diff.changes) write_change(json, change);
  json.end_list().key("not_compared").begin_list();
  for (const auto& [file, reason] : diff.not_compared)
    json.begin_object().field("file", file).field("reason", reason).end_object();
  json.end_list().key("pictures").begin_list();
  for (size_t i = 0; i < diff.pictures.size(); ++i) json.value(picture_name(i));
  json.end_list();
  if (!markdown.empty()) json.field("markdown", markdown);
  return json.field("warnings", diff.warnings).end_object().take();
}

}  // namespace mapgraft
