// The operation behind SubmapExtractInsert, Place and each key of ModularMaps: it picks a
// variant for each site and pastes it.
#pragma once

#include <vector>

#include "roll/engine/context.hpp"
#include "roll/engine/insertion.hpp"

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

}  // namespace mapgraft
