// The findings that a change brings, to the maps that it touches.
#pragma once

#include "tools/check/check.hpp"
#include "tools/diff/diff.hpp"

namespace mapgraft {

struct ChangeCheckOptions : CheckOptions {
  explicit ChangeCheckOptions(Fields& fields) : CheckOptions(fields), scope(fields) {}

  ChangeScope scope;
};

// No result means that no map has changed. The cache is for the new side.
std::vector<CheckResult> check_change(const DiffInput& before, const DiffInput& after,
                                      const ChangeCheckOptions& options, CodebaseCache& cache);

}  // namespace mapgraft
