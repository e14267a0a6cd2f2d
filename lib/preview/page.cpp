#include "preview/page.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
#include "map/tile_kind.hpp"
#include "preview/merge_table.hpp"
#include "preview/page_files.hpp"
#include "render/markup.hpp"
#include "run/command_line.hpp"

namespace mapgraft {
namespace {

// Writes each tile as its kind, its glyph and its atoms. `glyphs` may be empty.
void write_tiles(JsonWriter& json, const std::vector<std::string_view>& tiles,
                 const TypeRules& types, const std::vector<std::string>& glyphs) {
  TileClassifier classifier(types);
  std::vector<std::string_view> atoms;
  std::unordered_map<std::string_view, size_t, TextHash> numbers;
  json.key("tiles").begin_list();
  for (size_t id = 0; id < tiles.size(); ++id) {
    const TileKind kind = classifier.classify(tiles[id]);
    json.begin_list()
        .value(static_cast<int>(kind.ground))
        .value((kind.cable ? 1 : 0) | (kind.pipe ? 2 : 0) | (kind.objects ? 4 : 0))
        .value(glyphs.empty() ? "" : glyphs[id]);
    for_each_atom(tiles[id], [&](const Atom& atom) {
      const auto [known, is_new] = numbers.try_emplace(atom.text, atoms.size());
      if (is_new) atoms.push_back(atom.text);
      json.value(known->second);
    });
    json.end_list();
  }
  json.end_list().list("atoms", atoms);
}

std::string assemble_page(std::string_view path, const std::string& data) {
  // The template is filled in one pass, so nothing that goes in is ever read as a slot.
  const std::string title = markup_escaped(path::name_of(path));
  const std::pair<std::string_view, std::string_view> slots[] = {
      {"@TITLE@", title}, {"/*@STYLE@*/", page_css}, {"@DATA@", data}, {"/*@SCRIPT@*/", page_js}};
  std::string page;
  std::string_view rest = page_html;
  for (const auto& [slot, content] : slots) {
    const size_t at = rest.find(slot);
    page.append(rest.substr(0, at)).append(content);
    rest.remove_prefix(at + slot.size());
  }
  return page.append(rest);
}

}  // namespace

std::string write_map_page(Analysis& analysis, const std::vector<Choice>& choices,
                           const CheckResult& findings) {
  const Request& request = analysis.request;
  JsonWriter json;
  json.begin_object().field("command",
                            run_command_for(request, request.seed, request.options.values, {}));
  json.key("picks").begin_list();
  for (const Choice& choice : choices) {
    if (!choice.site) continue;
    const Pick pick = pick_for(choice).value_or(Pick{choice.label, choice.site, "none"});
    json.begin_list().value(pick.key()).value(pick.choice).end_list();
  }
  json.end_list().key("findings").begin_list();
  for (const Finding& finding : findings.findings) write_finding(json, finding, findings);
  json.end_list();
  MergeTable(analysis).write(json);

  // The page shows each tile as a result would hold it. No cell of the page has a pile.
  GridEditor& editor = analysis.editor;
  std::vector<std::string_view> tiles(editor.tiles.size());
  for (TileId id = 0; id < tiles.size(); ++id) {
    if (editor.tiles.pile(id) == nullptr) tiles[id] = editor.tiles.text(editor.finished(id));
  }
  write_tiles(json, tiles, editor.types, {});
  return assemble_page(request.map_path, json.end_object().take());
}

std::string write_level_page(const std::string& path, const LevelMap& level, Coord corner) {
  JsonWriter json;
  json.begin_object().field("levelCorner", corner);
  json.key("scope")
      .begin_object()
      .field("size", level.map.grid.size())
      .list("cells", level.map.grid.cells())
      .end_object();
  std::vector<std::string_view> tiles(level.map.tiles.size());
  for (TileId id = 0; id < tiles.size(); ++id) tiles[id] = level.map.tiles.text(id);
  write_tiles(json, tiles, {}, level.glyphs);
  return assemble_page(path, json.end_object().take());
}

}  // namespace mapgraft
