// The families of findings for a map. Each is one file, with one function that adds its findings to
// the context. `check_project`, in check_maps.cpp, calls them in this order.
#pragma once

#include "check/check_context.hpp"
#include "codebase/finder.hpp"

namespace mapgraft {

void find_faults(CheckContext& context);        // faults.cpp: rolls that fail
void find_run_warnings(CheckContext& context);  // run_warnings.cpp: what a run may warn of
void find_mistakes(CheckContext& context);      // mistakes.cpp: probably not what the mapper meant
void find_guideline_breaches(CheckContext& context);  // guidelines.cpp: the design guidelines

// These two need a codebase.
void find_unknown_names(CheckContext& context, const Codebase& codebase);  // unknown_names.cpp
void find_stale_types(CheckContext& context, const Codebase& codebase);    // stale_types.cpp

}  // namespace mapgraft
