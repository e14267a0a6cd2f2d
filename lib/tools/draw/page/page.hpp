// The interactive page: one HTML file, with the data that its script rolls and draws from.
//
// The data is each file once: the map, the variants and the operations. The script pastes by the
// noop rules. All that takes more knowledge is worked out here and looked up there: what a turn or
// a Replace makes of each atom, what each `when` gives, and what a Fill or a maze paints.
#pragma once

#include <string_view>

#include "tools/draw/pictures.hpp"
#include "tools/draw/roll_findings.hpp"
#include "tools/draw/view.hpp"

namespace mapgraft {

struct PageSetting {
  const Roll& roll;           // the one that the page shows first
  const std::string& replay;  // the option as it was given, or ""
  const std::vector<LocatedFinding>& findings;
  const CheckResult& checked;
  const View& view;
  const Choice* site;  // to open on, or null
};

std::string write_map_page(DrawnProject& open, const PageSetting& setting);

// `corner` is where the map's first cell lies in the level. The page opens on `shown`.
std::string write_level_page(const std::string& path, const Map& map, Coord corner,
                             SchematicLooks& looks, const Box& shown);

// The page's own files, which the build embeds from the folder web/.
extern const std::string_view page_html;
extern const std::string_view page_css;
extern const std::string_view page_js;

}  // namespace mapgraft
