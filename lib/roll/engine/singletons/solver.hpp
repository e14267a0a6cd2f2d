// Finds a roll in which no two sites share a singleton.
//
// A seed's roll is defined by the stepwise search: each site draws in turn, and a site that is left
// with nothing sends the roll back to an earlier pick. Most rolls meet no such dead end, and take
// one attempt. After a dead end:
//
// 1. An attempt that pastes no variant finds out which sites need singletons.
// 2. If those sites are fixed, whichever singletons are picked, the matching search gives the
//    stepwise search's roll in one more attempt, or says which sites compete for too few.
// 3. If picks can add or remove such sites, the matching is only a forecast. So the stepwise search
//    goes first, for a bounded amount of work, and the matching search takes over if it runs out.
// 4. If that fails too, the thorough search tries other variants wherever one may have brought a
// site.
#pragma once

#include <functional>
#include <vector>

#include "roll/engine/choice.hpp"
#include "roll/engine/grid_editor.hpp"
#include "roll/engine/singletons/search.hpp"

namespace mapgraft {

// `attempt` rolls the drawn map, whose size is `map`, from the start, and fills in `choices`. When
// this returns, the last attempt is the roll. If there is none, it throws that attempt's error.
void solve_singletons(GridEditor& editor, Size map, const std::vector<Choice>& choices,
                      const std::function<void(SingletonSearch&)>& attempt);

}  // namespace mapgraft
