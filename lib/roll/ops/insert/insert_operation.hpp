// The operation behind SubmapExtractInsert, Place and each key of ModularMaps: it picks a
// variant for each site and pastes it.
#pragma once

#include <optional>
#include <vector>

#include "roll/engine/context.hpp"
#include "roll/engine/insertion.hpp"
#include "roll/engine/plan_reader.hpp"
#include "roll/engine/pool.hpp"

namespace mapgraft {

class InsertOperation final : public Operation {
 public:
  // An error about the pool as a whole points at `where`.
  InsertOperation(Insertion insertion, const Location& where);

  void apply(OperationContext& context) const override;
  Effect describe() const override { return Inserts{&insertion_}; }
  uint64_t steps() const override { return steps_; }

 private:
  std::vector<Site> find_sites(OperationContext& context) const;
  void fill(OperationContext& context, const Site& site, size_t site_number, Choice choice) const;

  Insertion insertion_;
  uint64_t steps_ = 1;
};

// `rotate` and `mirror`, of an operation or of one variant.
TurnKeys read_turn_keys(Fields& fields);

// `map_objects`, of an operation or of one variant.
std::optional<MapObjects> read_map_objects(Fields& fields);

// The key `keep`.
KeptObjects read_kept_objects(Fields& fields, PlanReader& reader);

// Reads the key `share_ids` into an insertion.
Insertion with_shared_ids(Insertion insertion, Fields& fields);

// Reads the keys `submaps_dmm`, `variants`, `nested`, `stock` and `falloff`. With no marker each
// file is one variant. With one, `size` is that of every variant. `anchor` is the path of the
// anchor marker, or "".
Pool read_pool(Fields& fields, const std::optional<Setting>& marker, Size size,
               const std::string& anchor, PlanReader& reader);

}  // namespace mapgraft
