#include "preview/preview.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
#include "check/check.hpp"
#include "formats/level/format.hpp"
#include "preview/page.hpp"
#include "render/painters.hpp"
#include "run/report.hpp"

namespace mapgraft {
namespace {

// Nothing in a level is rolled.
constexpr const char* level_report = R"({"format":1,"warnings":[]})";

void require_drawable(Size size) {
  require_within(size.cells(), limits::preview_cells, "cells in a preview");
}

// The one place where a format is matched with its painter. The page is not one, since it needs
// every variant and not a single scene.
std::string paint(const Scene& scene, PreviewOptions::Format format) {
  switch (format) {
    case PreviewOptions::Format::svg: return paint_svg(scene);
    case PreviewOptions::Format::html: break;
  }
  throw Error(ErrorCode::internal, {}, "this format has no painter");
}

Output preview_level(const Files& files, const std::string& path, PreviewOptions::Format format) {
  const Level level = read_level(Source::read(files, path));
  require_drawable(level.frame().size);
  const LevelMap picture(level);
  if (format == PreviewOptions::Format::html) {
    return {write_level_page(path, picture, level.frame().corner), level_report};
  }
  const TypeRules built_in;
  Scene scene{picture.map.tiles, picture.map.grid, built_in, std::string(path::name_of(path))};
  scene.glyphs = picture.glyphs;
  return {paint(scene, format), level_report};
}

// The roll's grid must be finished.
Scene scene_of(const GridEditor& editor, const Roll& roll, const CheckResult& findings) {
  Scene scene{editor.tiles, roll.grid, editor.types, std::string(path::name_of(findings.path))};
  for (const Choice& choice : roll.choices) {
    if (choice.variant != nullptr)
      scene.outlines.push_back({choice.box, choice.label + ": " + choice.variant->name});
  }
  for (const Finding& finding : findings.findings) {
    if (!finding.at || !finding.at_is_on_map) continue;
    scene.pins.push_back({*finding.at, finding.name + ": " + finding.message, finding.is_fault});
  }
  return scene;
}

}  // namespace

PreviewOptions::PreviewOptions(Fields& fields) : run(fields), codebase(fields) {
  // In the order of Format.
  if (const auto name = fields.find("format"))
    format = static_cast<Format>(name->one_of({"html", "svg"}));
  shows_findings = fields.boolean_or("check", true);
}

Output preview(const Files& files, const std::string& path, PreviewOptions options) {
  if (path::has_extension(path, ".lvl")) {
    return preview_level(RootedFiles(files, options.run.root), path, options.format);
  }
  if (!options.run.seed && !options.run.replay) options.run.seed = "1";
  Request request(files, path, std::move(options.run));
  const Project project(request, Lines::keep);
  require_drawable(project.map.grid.size());
  Roller roller(project);

  const bool is_page = options.format == PreviewOptions::Format::html;
  std::optional<Analysis> analysis;
  CheckResult findings{path};
  if (is_page || options.shows_findings) analysis.emplace(request, project, roller);
  if (analysis && options.shows_findings) {
    CodebaseCache cache;
    findings = check_project(*analysis, request.warnings(),
                             find_codebase(request, project.rules, options.codebase, cache));
  }

  // If the roll fails, the picture shows how far it got, and why.
  Roll roll = roller.roll(request);
  if (roll.error) {
    if (roll.error->code == ErrorCode::pick || roll.error->code == ErrorCode::replay)
      throw Error(*roll.error);
    findings.add(Finding::of(*roll.error));
  }
  std::string report = write_report(request, roll.choices, nullptr, findings.note);
  if (analysis && is_page)
    return {write_map_page(*analysis, roll.choices, findings), std::move(report)};
  roller.editor().finish(roll.grid);
  return {paint(scene_of(roller.editor(), roll, findings), options.format), std::move(report)};
}

Output draw_minimap(const Files& files, const std::string& path, Options options,
                    bool shows_objects) {
  if (path::has_extension(path, ".lvl")) {
    return {minimap_of(read_level(Source::read(RootedFiles(files, options.root), path))),
            level_report};
  }
  Request request(files, path, std::move(options));
  Project project(request, Lines::skip);
  const Size drawn = project.map.grid.size();
  Roller roller = Roller::for_one_roll(project);
  Roll roll = roller.roll(request);
  if (roll.error) throw Error(*roll.error);
  const Map map = roller.finish(roll, request.warnings());

  Scene scene{map.tiles, map.grid, project.rules.types};
  std::set<Coord> seen;
  for (const Choice& choice : roll.choices) {
    if (!choice.site || !seen.insert(*choice.site).second) continue;
    scene.sites.push_back(
        {roll.turn.of(*choice.site, drawn),
         fmt::format("site/{}.{}.{}", choice.site->x, choice.site->y, choice.site->z)});
  }
  return {paint_minimap(scene, shows_objects), write_report(request, roll.choices, nullptr)};
}

}  // namespace mapgraft
