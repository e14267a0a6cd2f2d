// Reads an insertion's pool from its submap files.
#include "roll/ops/insert/insert_operation.hpp"

#include <algorithm>

#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "map/markers.hpp"
#include "map/value.hpp"
#include "roll/ops/keys.hpp"

namespace mapgraft {
namespace {

void read_marker_vars(const Atom& marker, Variant& variant, PlanReader& reader) {
  if (const auto name = string_content(marker.var("name").value_or("")); name && !name->empty()) {
    variant.name = as_utf8(*name);
    variant.has_own_name = true;
  }
  if (const std::string_view id = marker.var("singleton_id").value_or("null"); id != "null") {
    auto& numbers = reader.plan().singletons;
    variant.singleton_id = id;
    variant.singleton = numbers.try_emplace(variant.singleton_id, numbers.size()).first->second;
  }
  const std::string_view weight = marker.var("weight").value_or("null");
  if (weight == "null") return;
  // An editor saves a million as 1e+006.
  const std::optional<double> number = parse_decimal(weight);
  if (number) {
    variant.weight = static_cast<int>(std::clamp<double>(*number, -limits::weight, limits::weight));
  }
  if (!number || *number != variant.weight) {
    reader.warnings().add(variant.where(),
                          fmt::format("the weight {} is not a whole number up to {}; {} is used",
                                      weight.substr(0, 40), limits::weight, variant.weight),
                          fmt::format("weight {}", weight.substr(0, 40)));
  }
}

// Adds a variant for each extract marker. One with no name is named by `prefix` and its number.
void add_marked_variants(const Submap& submap, const std::string& marker, Size size,
                         const std::string& prefix, PlanReader& reader,
                         std::vector<Variant>& variants) {
  reader.cells_searched.charge(submap.map.grid.size().cells() +
                               submap.map.tiles.size() * MarkerFinder::cost_of_a_tile);
  const std::vector<Marker> markers = MarkerFinder(submap.map.tiles).find(submap.map.grid, marker);
  reader.variants.charge(markers.size());
  if (variants.empty()) variants.reserve(markers.size());
  size_t number = 0;
  for (const Marker& found : markers) {
    variants.push_back({&submap, {found.at, size}, prefix + std::to_string(++number)});
    read_marker_vars(found.atom, variants.back(), reader);
  }
}

// `variants` are those of one file. Each must have one anchor marker in its box.
void find_anchors(const Submap& submap, const std::string& marker, std::span<Variant> variants,
                  PlanReader& reader) {
  const std::vector<Marker> anchors = MarkerFinder(submap.map.tiles).find(submap.map.grid, marker);
  reader.cells_searched.charge(submap.map.grid.size().cells() +
                               uint64_t{anchors.size()} * variants.size());
  for (Variant& variant : variants) {
    for (const Marker& anchor : anchors) {
      if (!variant.box.holds(anchor.at)) continue;
      if (variant.anchor) {
        throw Error(ErrorCode::pool, variant.where(anchor.at),
                    fmt::format("the variant {} has a second {}", in_quotes(variant.name), marker),
                    "leave only the one that is to land on the site");
      }
      variant.anchor = anchor.at.into_box(variant.box.corner);
    }
    if (variant.anchor) continue;
    throw Error(ErrorCode::pool, variant.where(),
                fmt::format("the variant {} has no {}", in_quotes(variant.name), marker),
                "put one on the cell that is to land on the site");
  }
}

// `stock` and `falloff`, of an operation or of one variant.
void read_limits_on_use(Fields& fields, Variant& variant) {
  if (const auto stock = fields.find("stock")) variant.stock = stock->integer(1, INT32_MAX);
  variant.falloff = fields.integer_or("falloff", 0, 99, variant.falloff);
}

bool names_its_file(const Setting& member) { return member.json().find("file") != nullptr; }

// The submap of a member of `variants` that has the key `file`.
const Submap& read_own_file(const Setting& member, PlanReader& reader) {
  const Setting file = member.child(*member.json().find("file"));
  if (file.is(Json::Kind::null)) return reader.blank_submap();
  if (contains(file.text(), "*")) file.must_be("the name of one file, or null");
  return reader.submap(reader.find(file)[0]);
}

void read_variant_keys(const Setting& member, Variant& variant, Warnings& warnings) {
  Fields fields(member);
  fields.find("file");
  read_limits_on_use(fields, variant);
  if (const auto anchor = fields.find("anchor")) {
    variant.anchor = read_coord(*anchor);
    if (!variant.box.size.holds(*variant.anchor))
      anchor->must_be(fmt::format("a cell of the variant, which is {}", variant.box.size.text()));
  }
  variant.weight = fields.integer_or("weight", -limits::weight, limits::weight, variant.weight);
  if (const auto when = fields.find("when")) variant.when.emplace(when->text(), when->where());
  if (const auto tags = fields.find("tags")) {
    for (const Setting& tag : tags->is(Json::Kind::list) ? tags->list() : tags->one_or_more()) {
      if (tag.text().empty() || !std::ranges::all_of(tag.text(), is_word)) {
        tag.must_be("a name of letters, digits and _");
      }
      variant.tags.push_back(tag.text());
    }
  }
  variant.turning = read_turn_keys(fields);
  variant.map_objects = read_map_objects(fields);
  fields.warn_of_unknown_keys(warnings);
}

// What follows from the keys of all variants together.
void complete_variants(Pool& pool, const Setting& operation, Plan& plan) {
  const bool has_anchors =
      std::ranges::any_of(pool.variants(), [](const Variant& it) { return it.anchor.has_value(); });
  for (Variant& variant : pool.variants()) {
    if (has_anchors && !variant.anchor) variant.anchor = Coord{};
    if (!variant.stock && variant.falloff == 0) continue;
    if (variant.stock && pool.has_singletons())
      operation.fail("a pool cannot have both a stock and a singleton_id",
                     "a stock of 1 is counted over the whole run too, so use that in its place");
    auto& numbers = plan.counted_variants;
    variant.counter =
        numbers
            .try_emplace({variant.source->name, variant.box.corner, variant.name}, numbers.size())
            .first->second;
  }
}

}  // namespace

TurnKeys read_turn_keys(Fields& fields) {
  TurnKeys keys;
  if (const auto rotate = fields.find("rotate"); rotate && !rotate->is(Json::Kind::boolean)) {
    for (const Turn turn : read_angles(*rotate)) keys.angles |= 1U << turn.quarters;
  } else if (rotate) {
    keys.angles = rotate->boolean() ? TurnKeys::every_angle : TurnKeys::unchanged;
  }
  if (const auto mirror = fields.find("mirror"); mirror && mirror->is(Json::Kind::text)) {
    const bool is_x = mirror->one_of({"x", "y"}) == 0;
    keys.flips = TurnKeys::unchanged | (is_x ? TurnKeys::east_west : TurnKeys::north_south);
  } else if (mirror) {
    keys.flips =
        TurnKeys::unchanged | (mirror->boolean() ? TurnKeys::east_west | TurnKeys::north_south : 0);
  }
  return keys;
}

std::optional<MapObjects> read_map_objects(Fields& fields) {
  const std::optional<Setting> setting = fields.find("map_objects");
  if (!setting) return std::nullopt;
  return setting->one_of({"keep", "drop"}) == 0 ? MapObjects::keep : MapObjects::drop;
}

KeptObjects read_kept_objects(Fields& fields, PlanReader& reader) {
  KeptObjects kept;
  const std::optional<Setting> all = fields.find("keep");
  if (!all) return kept;
  for (const Setting& item : all->is(Json::Kind::list) ? all->list() : all->one_or_more()) {
    if (item.text() == "wiring") {
      kept.has_wiring = true;
    } else if (item.text().starts_with('/') && layer_of(item.text()) == Layer::object) {
      kept.types.insert(reader.read_type(item));
    } else {
      item.must_be("\"wiring\" or the type of an object");
    }
  }
  return kept;
}

Insertion with_shared_ids(Insertion insertion, Fields& fields) {
  const std::optional<Setting> setting = fields.find("share_ids");
  if (setting && setting->is(Json::Kind::list)) {
    for (const Setting& id : setting->list()) insertion.shared_ids.insert(id.text_or_integer());
  } else if (setting) {
    insertion.shares_all_ids = setting->boolean();
  }
  return insertion;
}

Pool read_pool(Fields& fields, const std::optional<Setting>& marker, Size size,
               const std::string& anchor, PlanReader& reader) {
  const std::optional<Setting> by_name = fields.find("variants");
  const std::vector<Setting> members = by_name ? by_name->members() : std::vector<Setting>();
  const auto own_file = std::ranges::find_if(members, names_its_file);
  if (marker && own_file != members.end())
    own_file->fail("a variant can name its own \"file\" only if there is no \"marker_extract\"");
  const std::optional<Setting> files =
      own_file != members.end() ? fields.find("submaps_dmm") : fields.require("submaps_dmm");
  std::string marker_path = marker ? reader.read_type(*marker) : "";
  const std::optional<Setting> nested = fields.find("nested");
  const bool nests = nested && nested->boolean();
  const std::vector<std::string> paths =
      files ? reader.find(
                  *files,
                  "; to make a variant come more often, give it a \"weight\" under \"variants\"")
            : std::vector<std::string>();
  if (nests && marker) reader.plan().nested_pool_files.insert(paths.begin(), paths.end());

  std::vector<Variant> variants;
  const auto add_file = [&](const Submap& submap, const std::string& name) {
    const size_t first = variants.size();
    if (marker) {
      add_marked_variants(submap, marker_path, size, paths.size() > 1 ? name + ":" : "", reader,
                          variants);
    } else {
      reader.variants.charge(1);
      variants.push_back({&submap, submap.map.grid.box(), name, true});
    }
    if (submap.name == Submap::no_file) return;
    if (!anchor.empty()) find_anchors(submap, anchor, std::span(variants).subspan(first), reader);
    const Operations* config =
        nests && first < variants.size() ? reader.config_beside(submap, *nested) : nullptr;
    for (size_t i = first; i < variants.size(); ++i) variants[i].nested = config;
  };
  for (const std::string& path : paths) add_file(reader.submap(path), as_utf8(path::stem_of(path)));
  for (const Setting& member : members) {
    if (names_its_file(member)) add_file(read_own_file(member, reader), member.key());
  }
  if (marker && variants.empty()) {
    const std::string_view close = nearest_path(reader.submap(paths[0]).map.tiles, marker_path);
    throw Error(
        ErrorCode::pool, marker->where(),
        fmt::format("the pool is empty: there is no {} in {}", marker_path, joined(paths, ", ")),
        close.empty() ? "put that marker on the south-west cell of each variant"
                      : fmt::format("did you mean {}?", close));
  }
  if (nests && std::ranges::none_of(variants, &Variant::nested)) {
    reader.warnings().add(nested->where(),
                          "\"nested\" does nothing: no file of the pool has a .jsonc beside it",
                          "nested");
  }

  Variant all{};
  read_limits_on_use(fields, all);
  for (Variant& variant : variants) {
    variant.stock = all.stock;
    variant.falloff = all.falloff;
  }
  Pool pool(std::move(variants), std::move(marker_path));
  for (const Setting& member : members)
    read_variant_keys(member, pool.named_by(member), reader.warnings());
  complete_variants(pool, fields.whole(), reader.plan());
  return pool;
}

}  // namespace mapgraft
