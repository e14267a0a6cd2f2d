#include "tools/draw/preview.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
#include "level/level.hpp"
#include "roll/run/report.hpp"
#include "tools/check/check.hpp"
#include "tools/draw/page/page.hpp"
#include "tools/draw/pictures.hpp"
#include "tools/draw/render/painters.hpp"

namespace mapgraft {
namespace {

using Format = PreviewOptions::Format;

// The one place where a format is matched with its painter. The page is not one, since it needs
// every variant and not a few scenes.
std::string paint(const Picture& picture, Format format, SpriteCounts& counts) {
  return format == Format::svg ? paint_svg(picture) : paint_png(picture, counts);
}

Output preview_level(const Files& files, const std::string& path, const PreviewOptions& options) {
  const View& view = options.view;
  if (view.site || view.shows_variants)
    throw Error(ErrorCode::argument, {path}, "a level has no sites");
  const Level level = read_level(Source::read(files, path));
  const Box frame = level.frame();
  require_within(frame.size.cells(), limits::preview_cells, "cells in a preview");
  const Map map = map_of_level(level);
  const std::vector<Box> boxes = view.boxes_in(frame.size, frame.corner);
  const TypeRules built_in;
  SchematicLooks looks({.types = built_in, .is_level = true});
  if (options.format == Format::html)
    return {write_level_page(path, map, frame.corner, looks, boxes[0].united(boxes.back())),
            level_report};
  Picture picture{
      .title = std::string(path::name_of(path)), .scale = view.scale, .key = looks.key()};
  for (const Box& box : boxes) {
    Scene& scene = picture.scenes.emplace_back(map.tiles, map.grid, box, looks);
    if (boxes.size() > 1)
      scene.caption = {fmt::format("z {}", box.corner.from_box(frame.corner).z)};
  }
  SpriteCounts unused;
  return {paint(picture, options.format, unused), level_report};
}

// A sheet needs no name for a site if the map has just one.
Pick only_site(const DrawnProject& open, const Roll& roll) {
  std::vector<Pick> sites;
  std::vector<std::string> keys;
  for (const Choice& choice : roll.choices) {
    if (choice.site) keys.push_back(sites.emplace_back(Pick{choice.label, choice.site, ""}).key());
  }
  if (sites.size() == 1) return sites[0];
  constexpr size_t most_named = 10;
  keys.resize(std::min(keys.size(), most_named));
  throw Error(ErrorCode::argument, {open.request.map_path},
              fmt::format("a sheet of variants is of one site, and this roll has {}", sites.size()),
              keys.empty() ? "" : "name one with --site, such as " + joined(keys, " or "));
}

// The report has what drawing has added to the warnings, and for sprites, how many atoms had one.
std::string report_of(DrawnProject& open, const Roll& roll, const std::string& note,
                      const SpriteCounts* counts) {
  const Warnings more = open.sprite_warnings();
  for (const Warnings::Warning& it : more.all()) open.request.warnings().add(it.where, it.cause);
  return write_report(open.request, roll.choices, nullptr, [&](JsonWriter& json) {
    if (!note.empty()) json.field("note", note);
    if (const Codebase* code = open.codebase_if_read();
        code != nullptr && !code->plain_pictures().empty())
      json.list("icons", code->plain_pictures());
    if (counts == nullptr) return;
    json.key("sprites").begin_object().field("drawn", counts->drawn);
    json.field("missing", counts->stood_in).end_object();
  });
}

}  // namespace

PreviewOptions::PreviewOptions(Fields& fields) : run(fields), view(fields) {
  run.has_modules_by_default = true;
  // In the order of Format.
  if (const auto name = fields.find("format"))
    format = static_cast<Format>(name->one_of({"html", "svg", "png"}));
  shows_findings = fields.boolean_or("check", true) && format != Format::png;
}

Output preview(const Files& files, const std::string& path, PreviewOptions options) {
  if (path::has_extension(path, ".lvl"))
    return preview_level(RootedFiles(files, options.run.permission_for(files, path)), path,
                         options);
  const View& view = options.view;
  const std::string replay = options.run.replay ? options.run.replay->text : "";
  DrawnProject open(files, path, std::move(options.run));
  const CheckResult checked = options.shows_findings ? check_project(open) : CheckResult{path};
  const std::vector<LocatedFinding> findings = locate_findings(open, checked);

  Roll roll = open.roller.roll(open.request);
  // The page and the sheet can say that a roll fails. Any other picture of it would be wrong.
  const bool may_fail = options.format == Format::html || view.shows_variants;
  const auto require_roll = [&] {
    if (roll.error &&
        (!may_fail || roll.error->code == ErrorCode::pick || roll.error->code == ErrorCode::replay))
      throw Error(*roll.error);
  };
  require_roll();
  std::optional<NamedSite> site;
  if (view.site || (view.shows_variants && options.format != Format::html))
    site = find_site(open, roll, view.site ? *view.site : only_site(open, roll));
  if (site && !site->picks.empty()) {
    std::ranges::copy(site->picks, std::back_inserter(open.request.options.picks));
    roll = open.roller.roll(open.request);
    require_roll();
    for (const Choice& it : roll.choices) {
      if (it.op == site->choice.op && it.site == site->choice.site) site->choice = it;
    }
  }
  if (roll.error)
    open.request.warnings().add(roll.error->where, "this roll fails: " + roll.error->cause);

  if (options.format == Format::html) {
    open.request.options.progress.tell("writing the page");
    std::string page = write_map_page(
        open, {roll, replay, findings, checked, view, site ? &site->choice : nullptr});
    return {std::move(page), report_of(open, roll, checked.note, nullptr)};
  }
  const bool is_svg = options.format == Format::svg;
  const bool has_sprites = !is_svg && !view.is_schematic && open.sprites() != nullptr;
  const PictureSetting setting{view, has_sprites ? open.best_looks() : open.schematic(), is_svg,
                               findings};
  Picture picture = view.shows_variants && site
                        ? sheet_of_variants(open, site->choice, setting)
                        : picture_of_roll(open, roll, site ? &site->choice : nullptr, setting);
  picture.shows_wiring = view.shows_wiring || !has_sprites;
  picture.key = open.schematic().key();
  SpriteCounts counts;
  std::string bytes = paint(picture, options.format, counts);
  const std::string note = is_svg || view.is_schematic || has_sprites
                               ? checked.note
                               : "this is a schematic, since " + open.codebase().why_none;
  return {std::move(bytes), report_of(open, roll, note, has_sprites ? &counts : nullptr)};
}

}  // namespace mapgraft
