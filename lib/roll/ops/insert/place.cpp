// Place: a whole file at given coordinates, with no marker.
#include "roll/ops/insert/insert_operation.hpp"
#include "roll/ops/keys.hpp"

namespace mapgraft {

std::unique_ptr<Operation> read_place(Fields& fields, PlanReader& reader) {
  const Coord at = read_coord(fields.require("at"));
  const Setting files = fields.require("submaps_dmm");
  Insertion insertion{.pool = read_pool(fields, files, std::nullopt, {}, "", reader),
                      .only_site = at,
                      .kept = read_kept_objects(fields, reader),
                      .turning = read_turn_keys(fields)};
  return std::make_unique<InsertOperation>(with_shared_ids(std::move(insertion), fields),
                                           fields.whole().where());
}

}  // namespace mapgraft
