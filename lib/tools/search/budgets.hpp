// Every budget of the searches over rolls. Effort is an estimate in nanoseconds, and not a clock,
// so that a result is the same on every machine. A search that runs out says that it is sampled.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mapgraft::budgets {

// Effort.
constexpr uint64_t search = 3'000'000'000;       // for each stage of a check, a cover or the odds
constexpr uint64_t first_variants = 3 * search;  // until the largest pool has been tried to its end
constexpr uint64_t first_samples = 10 * search;  // until the odds have `fewest_odds_samples`
constexpr uint64_t hopeless = 1000 * search;     // combinations that would take this are not begun
constexpr uint64_t page_dice = search / 3;
constexpr uint64_t host_values = search / 3;  // to find values that make a `when` true
constexpr uint64_t loaded_dice = 50'000'000;  // to find dice that do, in one roll

// Rolls.
constexpr uint64_t aimed_seeds = 6;       // at one risk
constexpr uint64_t command_seeds = 2000;  // to find one that shows a fault
constexpr uint64_t check_samples = 200;
constexpr uint64_t fewest_odds_samples = 100, odds_samples = 10'000;
constexpr uint64_t edit_samples = 64;  // that a command compares before and after its edit
constexpr uint64_t cover_samples = 2000;
constexpr uint64_t play_combinations = 256, play_samples = 16;  // of sites that bear on each other

// Rolls in a row that may find nothing new.
constexpr int cover_patience = 4, page_patience = 400;
constexpr int patience_for_offers = 12, patience_for_untried = 32;

// Sizes.
constexpr uint64_t placements = 1'000'000;             // in an analysis. One operation may use half
constexpr uint64_t placements_to_locate = 20'000'000;  // read to find where a page's findings lie
constexpr size_t tiles = 2'000'000;                    // every roll can add to the one table
constexpr size_t inspected_cells = 400'000;            // that one roll changes
constexpr size_t value_sets = 256, situations = 300;
constexpr size_t branchings = 1024;         // the ways for its Choose operations to go
constexpr uint64_t branch_steps = 200'000;  // the operations and offers that are read for those

}  // namespace mapgraft::budgets
