// SubmapExtractInsert: a variant from a pool at each insert marker.
#include <algorithm>

#include "map/places.hpp"
#include "roll/ops/insert/insert_operation.hpp"

namespace mapgraft {
namespace {

std::vector<MarkerPattern::WantedVar> read_site_vars(Fields& fields) {
  std::vector<MarkerPattern::WantedVar> vars;
  const std::optional<Setting> all = fields.find("site_vars");
  if (!all) return vars;
  for (const Setting& var : all->members()) {
    if (var.key().empty() || !std::ranges::all_of(var.key(), is_word)) {
      var.fail(fmt::format("{} is not a var's name", in_quotes(var.key())));
    }
    vars.push_back({var.key(), std::nullopt});
    if (!var.is(Json::Kind::null)) vars.back().value = var.text_or_integer();
  }
  return vars;
}

std::optional<Box> read_drop_box(Fields& fields) {
  const std::optional<Setting> setting = fields.find("drop_box");
  return setting ? std::optional(read_box(*setting)) : std::nullopt;
}

Removals read_removals(Fields& fields, PlanReader& reader, PathSet markers) {
  const std::optional<Setting> remove = fields.find("remove_markers");
  if (!remove || (!remove->is(Json::Kind::list) && !remove->boolean())) return {};
  Removals removals{std::move(markers), {}};
  if (!remove->is(Json::Kind::list)) return removals;
  for (const Setting& helper : remove->list()) removals.helpers.insert(reader.read_type(helper));
  return removals;
}

std::vector<Coord> read_listed_sites(Fields& fields) {
  const std::optional<Setting> setting = fields.find("sites");
  if (!setting) return {};
  std::set<Coord> seen;
  std::vector<Coord> sites = list_of(setting->list(), [&](const Setting& item) {
    const Coord at = read_coord(item);
    if (!seen.insert(at).second) item.fail(fmt::format("({}) is listed twice", at.text()));
    return at;
  });
  if (sites.empty()) setting->must_be("a list of cells, such as [[4, 7, 1]]");
  return sites;
}

Step read_seed_offset(Fields& fields) {
  const std::optional<Setting> setting = fields.find("seed_offset");
  if (!setting) return {};
  const auto numbers = setting->integers(2, -limits::cells, limits::cells, "[x, y]");
  return {numbers[0], numbers[1]};
}

}  // namespace

std::unique_ptr<Operation> read_submap_extract_insert(Fields& fields, PlanReader& reader) {
  const std::optional<Setting> extract = fields.find("marker_extract");
  // Without this key the operation means something else, so a misspelling of it must be an error.
  if (!extract && !fields.misspelling_of("marker_extract").empty())
    fields.require("marker_extract");
  const std::string insert = reader.read_type(fields.require("marker_insert"));

  // Whole files have their own sizes, so for them the site's box is optional.
  std::optional<Size> size;
  const int levels = fields.integer_or("submap_size_z", 1, limits::cells, 1);
  const bool has_width = fields.find("submap_size_x").has_value();
  const bool has_height = fields.find("submap_size_y").has_value();
  if (extract || has_width || has_height) {
    size = Size{fields.require("submap_size_x").integer(1, limits::cells),
                fields.require("submap_size_y").integer(1, limits::cells), levels};
  }
  const bool can_repeat = extract ? fields.require("submaps_can_repeat").boolean()
                                  : fields.boolean_or("submaps_can_repeat", true);

  const std::optional<Setting> anchor_key = fields.find("marker_anchor");
  const std::string anchor = anchor_key ? reader.read_type(*anchor_key) : "";

  const std::optional<Setting> order = fields.find("site_order");

  Insertion insertion{.pool = read_pool(fields, extract, size.value_or(Size{}), anchor, reader),
                      .marker = MarkerPattern(insert, read_site_vars(fields)),
                      .listed_sites = read_listed_sites(fields),
                      .goes_by_columns = order && order->one_of({"rows", "columns"}) == 1,
                      .site_box = size,
                      .can_repeat = can_repeat,
                      .shuffles_sites = fields.boolean_or("shuffle_sites", false),
                      .seed_offset = read_seed_offset(fields),
                      .map_objects = read_map_objects(fields).value_or(MapObjects::by_turf),
                      .drop_box = read_drop_box(fields),
                      .kept = read_kept_objects(fields, reader),
                      .turning = read_turn_keys(fields)};
  const std::string extract_marker = insertion.pool.marker();
  insertion.removals = read_removals(fields, reader, {insert, extract_marker, anchor});
  auto op = std::make_unique<InsertOperation>(with_shared_ids(std::move(insertion), fields),
                                              fields.whole().where());

  Plan& plan = reader.plan();
  plan.insert_markers.insert(insert);
  if (extract) plan.other_markers.insert(extract_marker);
  if (anchor_key) plan.other_markers.insert(anchor);
  return op;
}

}  // namespace mapgraft
