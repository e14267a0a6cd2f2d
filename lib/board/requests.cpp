#include "board/requests.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
#include "board/board.hpp"
#include "board/firing.hpp"

namespace mapgraft {
namespace {

std::string read_or_draw_seed(Fields& options) {
  const std::optional<Setting> seed = options.find("seed");
  return seed ? seed->text_or_integer() : draw_seed();
}

}  // namespace

LayoutRequest::LayoutRequest(Fields& options) {
  const Size size{options.integer_or("width", 1, limits::cells, limits::cells),
                  options.integer_or("height", 1, limits::cells, limits::cells), 1};
  if (options.find("width") || options.find("height")) largest = size;
  boards = options.require("boards").host_paths();
  rooms = options.require("rooms").integer(1, INT32_MAX);
  seed = read_or_draw_seed(options);
}

Layout LayoutRequest::grow(const Files& files) const {
  Dice dice = Dice::keyed({seed, "layout"});
  Budget work(limits::cells_searched, "cells searched for a layout");
  return grow_layout(read_deck(files, boards), rooms, largest, dice, work);
}

FireRequest::FireRequest(Fields& options) {
  if (const auto values = options.find("stats")) stats = read_values(*values);
  event = options.require("event").text();
  subject = options.require("subject").text();
  seed = read_or_draw_seed(options);
  vocabulary_path = path::from_host(options.text_or("vocabulary"));
}

Output FireRequest::fire(const Files& files, const std::string& tile_path) const {
  const Vocabulary vocabulary = read_vocabulary(files, vocabulary_path);
  require_declared(vocabulary.events, event, "event", {});
  require_declared(vocabulary.subject_types, subject, "subject type", {});
  for (const auto& stat : stats) require_declared(vocabulary.stats, stat.first, "stat", {});
  const Source source = Source::read(files, tile_path);
  const Json json = read_notation(source);
  Warnings warnings;
  const TileFile tile(Setting(json, source.name()), vocabulary, warnings);

  if (!is_among(event, tile.events, &TileEvent::type)) {
    warnings.add({source.name()}, fmt::format("this tile has no event {}", in_quotes(event)));
  }
  Firing firing(tile, subject, stats, Dice::keyed({seed, "fire"}));
  firing.fire(event);
  JsonWriter report;
  firing.describe(report.begin_object().field("seed", seed).field("warnings", warnings));
  return {firing.text(), report.end_object().take()};
}

}  // namespace mapgraft
