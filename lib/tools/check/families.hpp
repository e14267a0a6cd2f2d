// The families of findings for a map. Each is one file, with one function that adds its findings to
// the context. `check_project`, in check_maps.cpp, calls them in this order.
#pragma once

#include "tools/check/check_context.hpp"
#include "tools/code/finder.hpp"

namespace mapgraft {

void find_faults(CheckContext& context);         // faults.cpp: rolls that fail
void find_play_problems(CheckContext& context);  // playability.cpp: rolls that would play badly
void find_run_warnings(CheckContext& context);   // run_warnings.cpp: what a run may warn of
void find_mistakes(CheckContext& context);       // mistakes.cpp: probably not what the mapper meant
void find_box_mistakes(CheckContext& context);   // boxes.cpp: the same, of boxes
void find_bare_names(CheckContext& context);     // bare_names.cpp: the same, of values
void find_guideline_breaches(CheckContext& context);  // guidelines.cpp: the design guidelines

void find_stale_types(CheckContext& context, const Codebase* codebase);    // stale_types.cpp
void find_unknown_names(CheckContext& context, const Codebase& codebase);  // unknown_names.cpp

// stale_settings.cpp: what a config, the rules or the options name in vain. It must come last.
void find_stale_settings(CheckContext& context);

}  // namespace mapgraft
