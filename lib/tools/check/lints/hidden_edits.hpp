// edit-hidden.
#pragma once

#include "tools/check/check_context.hpp"
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

// `maps` holds the context's map against its old self.
void find_hidden_edits(const CheckContext& context, const Comparison& maps);

}  // namespace mapgraft::lint
