// Works out, for the page, what every cell becomes under every combination of picks.
//
// For each cell it keeps the tiles that the cell could hold so far, and merges each option of the
// next step with each of those. The page's script then puts a roll together by looking the results
// up.
#pragma once

#include <map>
#include <vector>

#include "analysis/site_analysis.hpp"
#include "base/json_writer.hpp"

namespace mapgraft {

class MergeTable {
 public:
  explicit MergeTable(Analysis& analysis) : analysis_(analysis), editor_(analysis.editor) {}

  // The keys `scope`, `merges` and `turns`, into an open object.
  void write(JsonWriter& json);

 private:
  using PossibleTiles = Grid<std::vector<TileId>>;

  PossibleTiles write_scope(JsonWriter& json, const ScopeAnalysis& analysed, const Scope* outer,
                            const Placement& placement, const LabelPrefix& way_in);
  void write_options(JsonWriter& json, const PlanStep& step, const LabelPrefix& prefix,
                     const ServedSite& served, const Scope& scope, PossibleTiles& cells);
  void write_marker_removal(JsonWriter& json, const MarkerPattern& marker,
                            std::vector<TileId>& cell);
  PossibleTiles write_piece(JsonWriter& json, const LabelPrefix& way_in, const SiteOption& option,
                            const Scope& scope);
  void write_changes(JsonWriter& json, const PlanStep& step, const LabelPrefix& prefix,
                     Scope& scope, PossibleTiles& cells);

  Analysis& analysis_;
  GridEditor& editor_;
  std::map<MapObjects, std::map<std::pair<TileId, TileId>, TileId>> merges_;
  size_t merge_count_ = 0;
  std::map<std::pair<size_t, TileId>, TileId> turns_;
};

}  // namespace mapgraft
