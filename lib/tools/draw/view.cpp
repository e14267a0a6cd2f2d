#include "tools/draw/view.hpp"

#include "level/level.hpp"
#include "roll/run/log_line.hpp"
#include "roll/run/pick_chooser.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {
namespace {

// As in a pick, an operation has its whole label, its label with no passes, or its own name. A
// ModularMaps stands for its keys.
bool is_named(std::string_view label, std::string_view name) {
  const std::string plain = without_passes(label);
  return label == name || plain == name || plain.substr(plain.rfind('/') + 1) == name ||
         label.substr(0, label.rfind('/')) == name;
}

}  // namespace

View::View(Fields& fields)
    : scale(fields.integer_or("scale", 1, limits::scale, 0)),
      shows_variants(fields.boolean_or("variants", false)),
      shows_wiring(fields.boolean_or("wiring", false)),
      is_schematic(fields.boolean_or("schematic", false)) {
  if (const auto level = fields.find("z"))
    z = level->integer(-limits::coordinate, limits::coordinate);
  if (const auto name = fields.find("site")) {
    site = parse_pick_key(name->text_or_integer());
    if (!site || site->op.empty()) name->must_be("OP or OP@X,Y,Z");
  }
  if (const auto corners = fields.find("box")) {
    const std::vector<int> numbers = corners->integers(4, -limits::coordinate, limits::coordinate,
                                                       "four numbers: x1, y1, x2 and y2");
    if (site || shows_variants) corners->fail("give a box or a site, and not both");
    box = Box::between({numbers[0], numbers[1]}, {numbers[2], numbers[3]});
  }
}

std::vector<Box> View::boxes_in(Size size, std::optional<Coord> level_origin) const {
  const Coord origin = level_origin.value_or(Coord{});
  const auto on_map = [&](Coord at) {
    const Coord cell = level_origin ? map_cell(at, {origin, size}) : at;
    return Coord{cell.x, cell.y, 1};
  };
  const Box whole{{}, {size.x, size.y, 1}};
  const Box part = box ? Box::between(on_map(box->corner), on_map(box->far_corner())) : whole;
  if (!part.overlaps(whole))
    throw Error(ErrorCode::argument, {},
                fmt::format("the box lies outside the map, which is {}", size.text()));
  if (z && (*z < origin.z || *z >= origin.z + size.z)) {
    throw Error(ErrorCode::argument, {},
                fmt::format("there is no level {}: z goes from {} to {}", *z, origin.z,
                            origin.z + size.z - 1));
  }
  std::vector<Box> boxes;
  for (int level = 1; level <= size.z; ++level) {
    if (z && *z != level + origin.z - 1) continue;
    boxes.emplace_back(part.intersected(whole)).corner.z = level;
  }
  return boxes;
}

Roll roll_with(DrawnProject& open, const std::vector<Pick>& picks) {
  Request& request = open.request;
  const std::vector<Pick> own = request.options.picks;
  const Warnings warnings = request.warnings();
  request.options.picks.insert(request.options.picks.end(), picks.begin(), picks.end());
  Roll roll = open.roller.roll(request);
  request.options.picks = own;
  request.warnings() = warnings;
  return roll;
}

NamedSite find_site(DrawnProject& open, const Roll& asked, const Pick& name) {
  const auto fits = [&](const Choice& it) {
    return it.site && is_named(it.label, name.op) && (!name.site || it.site == name.site);
  };
  if (const auto found = std::ranges::find_if(asked.choices, fits); found != asked.choices.end())
    return {*found, {}};
  const std::optional<LeadingRoll> other = roll_leading_to(
      open,
      [&](const PlanStep& step, const SiteOption&) {
        const std::string_view own_name = std::string_view(name.op).substr(name.op.rfind('/') + 1);
        return is_named(step.label(), name.op) || step.op->info.name() == own_name;
      },
      [&](const Placed& placed) { return fits(placed.choice); });
  if (other) {
    NamedSite found{other->placed.back().choice, {}};
    for (const Choice& it : other->roll.choices) {
      if (!it.branches.empty())
        found.picks.push_back({it.label, {}, pick_text(*it.op, it.branches)});
    }
    for (size_t i = 0; i + 1 < other->placed.size(); ++i) {
      if (const std::optional<Pick> pick = pick_for(other->placed[i].choice))
        found.picks.push_back(*pick);
    }
    return found;
  }
  std::vector<std::string> sites;
  for (const Choice& it : asked.choices) {
    if (it.site) sites.push_back(Pick{it.label, it.site, ""}.key());
  }
  throw Error(
      ErrorCode::pick, {open.request.map_path}, "there is no site " + in_quotes(name.key()),
      sites.empty() ? "this roll has no sites" : suggest(name.key(), {sites.begin(), sites.end()}));
}

Box box_of(const DrawnProject& open, const Choice& choice) {
  if (choice.variant != nullptr && choice.box != Box{}) return choice.box;
  const Insertion& insertion = *choice.insertion;
  const Site site{choice.site.value_or(Coord{})};
  const Variant& variant =
      choice.variant != nullptr ? *choice.variant : insertion.pool.variants()[0];
  return insertion.place(site, variant, choice.turn.value_or(Turn{}), open.project.dialect).box;
}

}  // namespace mapgraft
