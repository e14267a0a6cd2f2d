// SubmapExtractInsert: a variant from a pool at each insert marker.
#include "ops/insert/insert_operation.hpp"
#include "ops/insert/pool_reader.hpp"

namespace mapgraft {

std::unique_ptr<Operation> read_submap_extract_insert(Fields& fields, PlanReader& reader) {
  const std::optional<Setting> extract = fields.find("marker_extract");
  // Without this key the operation means something else, so a misspelling of it must be an error.
  if (!extract && !fields.misspelling_of("marker_extract").empty())
    fields.require("marker_extract");
  const std::string insert = reader.read_type(fields.require("marker_insert"));
  const Setting files = fields.require("submaps_dmm");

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

  Insertion insertion{.pool = read_pool(fields, files, extract, size.value_or(Size{}), reader),
                      .marker = insert,
                      .site_box = size,
                      .can_repeat = can_repeat,
                      .shuffles_sites = fields.boolean_or("shuffle_sites", false)};
  const std::string extract_marker = insertion.pool.marker();
  auto op = std::make_unique<InsertOperation>(fields, std::move(insertion));

  Plan& plan = reader.plan();
  plan.insert_markers.insert(insert);
  if (extract) plan.other_markers.insert(extract_marker);
  const std::optional<Setting> remove = fields.find("remove_markers");
  if (remove && remove->is(Json::Kind::list)) {
    for (const Setting& helper : remove->list())
      plan.removed_types.insert(reader.read_type(helper));
  }
  if (remove && (remove->is(Json::Kind::list) || remove->boolean())) {
    plan.removed_markers.insert({insert, extract_marker});
  }
  return op;
}

}  // namespace mapgraft
