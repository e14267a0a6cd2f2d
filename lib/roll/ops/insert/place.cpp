// Place: a whole file at given coordinates, with no marker.
#include "roll/ops/insert/insert_operation.hpp"
#include "roll/ops/keys.hpp"

namespace mapgraft {

std::unique_ptr<Operation> read_place(Fields& fields, PlanReader& reader) {
  const Coord at = read_coord(fields.require("at"));
  Insertion insertion{.pool = read_pool(fields, std::nullopt, {}, "", reader),
                      .only_site = at,
                      .map_objects = read_map_objects(fields).value_or(MapObjects::by_turf),
                      .kept = read_kept_objects(fields, reader),
                      .turning = read_turn_keys(fields)};
  return std::make_unique<InsertOperation>(with_shared_ids(std::move(insertion), fields),
                                           fields.whole().where());
}

}  // namespace mapgraft
