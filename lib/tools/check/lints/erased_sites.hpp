// site-erased: a variant or a Fill that wipes out a marker before its operation has come to it.
#pragma once

#include "tools/check/check_context.hpp"
#include "tools/check/culprits.hpp"

namespace mapgraft::lint {

class ErasedSites {
 public:
  ErasedSites(CheckContext& context, Cells& cells);

  void inspect(const TrackedRoll& roll);

 private:
  struct Erasure {
    std::string_view marker;
    Coord at;
    Culprit eraser;
    const Operation* server;
  };
  std::vector<Erasure> erasures_in(const TrackedRoll& roll);

  CheckContext& context_;
  Cells& cells_;
  std::map<const Operation*, size_t> last_steps_;             // of the map's own operations
  std::map<std::string_view, const PlanStep*> last_servers_;  // by marker
};

}  // namespace mapgraft::lint
