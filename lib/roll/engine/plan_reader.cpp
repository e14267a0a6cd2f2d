#include "roll/engine/plan_reader.hpp"

#include <algorithm>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "map/dmm/reader.hpp"
#include "roll/engine/insertion.hpp"
#include "roll/engine/optional.hpp"

namespace mapgraft {

void PlanReader::read_config(const Source& config) { plan_.operations = read_file(config); }

void PlanReader::read_config_past_errors(const Source& config) {
  const Json json = read_jsonc(config);
  ids_.emplace_back();
  for (const Setting& item : Setting(json, config.name()).list()) {
    open_ = {path::normal(config.name())};
    folder_ = inputs_.folder();
    depth_ = 1;
    try {
      OperationInfo info;
      plan_.operations.push_back(read_operation(item, info));
    } catch (const Error&) {
      continue;
    }
  }
}

Operations PlanReader::read_file(const Source& config) {
  const Json json = read_jsonc(config);
  const Setting list(json, config.name());
  if (!list.is(Json::Kind::list)) {
    list.fail("a config must be a list of operations", "put [ and ] around them, even around one");
  }
  open_.push_back(path::normal(config.name()));
  ids_.emplace_back();
  Operations operations = read_operations(list);
  ids_.pop_back();
  open_.pop_back();
  return operations;
}

Operations PlanReader::read_operations(const Setting& list, bool have_weights) {
  require_within(++depth_, limits::nesting, "levels of repeats and nested configs", list.where());
  const std::vector<Setting> items = list.list();
  const std::string prefix = label_.empty() ? "" : label_ + "/";
  Operations operations;
  uint64_t steps = 0;
  for (const Setting& item : items) {
    OperationInfo info;
    info.number = operations.size() + 1;
    info.siblings = items.size();
    const auto origin = origins.find(item.json().line);
    info.where = origin != origins.end() ? origin->second : item.where();
    if (have_weights) info.weight = 1;
    label_ = prefix;
    doing_ = "reading";
    try {
      operations.push_back(read_or_stand_in(item, info));
      steps += operations.back()->steps();
      require_within(std::max<uint64_t>(steps, plan_.all.size()), limits::steps,
                     "operations in one run", item.where());
    } catch (Error& error) {
      info.explain(error, std::exchange(doing_, "reading"), prefix + info.name());
      throw;
    }
    operations.back()->info = std::move(info);
    add_to_plan(*operations.back());
  }
  label_ = prefix.substr(0, prefix.empty() ? 0 : prefix.size() - 1);
  --depth_;
  return operations;
}

void PlanReader::add_to_plan(Operation& op) {
  op.effect = op.describe();
  note_in_plan(op);
}

void PlanReader::note_in_plan(const Operation& op) {
  plan_.all.push_back(&op);
  const bool may_turn = std::visit(
      Overloaded{[&](const Paints& paints) {
                   plan_.painted_paths.insert(paints.paths.begin(), paints.paths.end());
                   if (paints.uses_dice) plan_.uses_own_dice.push_back(&op);
                   return paints.leaves_turned_sites;
                 },
                 [&](const Inserts& inserts) {
                   plan_.insertions.push_back(inserts.insertion);
                   const MarkerPattern& marker = inserts.insertion->marker;
                   if (!marker.path.empty()) plan_.site_patterns.emplace(marker.text, &marker);
                   return inserts.insertion->may_turn;
                 },
                 [](const Repeats&) { return false; }, [](const Sets&) { return false; },
                 [](const TurnsMap& turns) { return turns.angles != std::vector<Turn>(1); }},
      op.effect);
  if (may_turn && plan_.first_turner == nullptr) plan_.first_turner = &op;
}

void PlanReader::read_id(const Setting& id, OperationInfo& info) {
  const std::string& text = id.text();
  if (text.empty() || text.find_first_of("@=/#") != nowhere ||
      std::ranges::all_of(text, is_digit)) {
    id.must_be("a name that is not a number and has none of @ = / #");
  }
  const auto [earlier, is_new] = ids_.back().emplace(text, id.json().line);
  if (!is_new) {
    id.fail(fmt::format("the id {} is already used on line {}", in_quotes(text), earlier->second));
  }
  info.id = text;
}

std::unique_ptr<Operation> PlanReader::read_operation(const Setting& object, OperationInfo& info) {
  Fields fields(object);
  info.is_optional = fields.boolean_or("optional", false);
  if (info.weight) info.weight = fields.integer_or("weight", 0, limits::weight, 1);
  const std::vector<std::string_view> names = list_of(types_, &OperationType::name);
  const OperationType& type = types_[fields.require("type").one_of(names)];
  info.type = type.name;
  if (const auto id = fields.find("id")) read_id(*id, info);
  info.chance = fields.integer_or("chance", 0, 100, 100);
  if (const auto when = fields.find("when"))
    info.when.emplace(when->text(), origins.empty() ? when->where() : info.where);
  label_ += info.name();
  std::unique_ptr<Operation> operation = type.read(fields, *this);
  fields.warn_of_unknown_keys(warnings());
  return operation;
}

// The operations inside one that could not be read are gone, so nothing may point at them.
void PlanReader::forget_operations_from(size_t first) {
  if (first == plan_.all.size()) return;
  std::vector<const Operation*> earlier = std::exchange(plan_.all, {});
  earlier.resize(first);
  plan_.insertions.clear();
  plan_.uses_own_dice.clear();
  plan_.site_patterns.clear();
  plan_.first_turner = nullptr;
  for (const Operation* op : earlier) note_in_plan(*op);
}

std::unique_ptr<Operation> PlanReader::read_or_stand_in(const Setting& object,
                                                        OperationInfo& info) {
  if (!goes_past_optional_errors) return read_operation(object, info);
  const size_t operations = plan_.all.size(), nested = nested_names_.size();
  const size_t configs = open_.size(), depth = depth_, submaps = plan_.submaps.size();
  const std::string folder = folder_;
  try {
    return read_operation(object, info);
  } catch (Error& error) {
    if (!info.is_optional || !is_own_failure(error)) throw;
    failures_.charge(1);
    forget_operations_from(operations);
    for (; nested_names_.size() > nested; nested_names_.pop_back())
      plan_.nested.erase(nested_names_.back());
    for (; plan_.submaps.size() > submaps; plan_.submaps.pop_back())
      submaps_.erase(plan_.submaps.back().name);
    open_.resize(configs);
    ids_.resize(configs);
    depth_ = depth;
    folder_ = folder;
    return unreadable_operation(std::move(error));
  }
}

std::vector<std::string> PlanReader::find(const Setting& names,
                                          std::string_view advice_if_repeated) {
  // Sorted by their paths from the map's folder, so that a roll does not depend on how the map's
  // own path was spelled.
  std::map<std::string, std::string> by_name;
  for (const Setting& name : names.one_or_more()) {
    for (const std::string& path :
         find_files(inputs_.files(), folder_, name.text(), name.where(), warnings())) {
      const auto [known, is_new] = by_name.try_emplace(inputs_.name_from_map(path), path);
      if (is_new) continue;
      warnings().add(names.where(),
                     fmt::format("{} is listed more than once, and counts once{}",
                                 in_quotes(known->first), advice_if_repeated),
                     "repeated " + in_quotes(known->first));
    }
  }
  return list_of(by_name, [](const auto& it) { return it.second; });
}

std::string PlanReader::read_type(const Setting& setting) {
  std::string path = read_type_path(setting);
  note_atoms(path, setting);
  return path;
}

void PlanReader::note_atoms(std::string_view atoms, const Setting& setting) {
  if (keeps_named_atoms) plan_.named_atoms.push_back({std::string(atoms), setting.where()});
}

const Submap& PlanReader::submap(const std::string& path) {
  if (const Submap* known = submaps_[inputs_.name_from_map(path)]) return *known;
  doing_ = "reading the submaps of";
  return submap(inputs_.read(path));
}

const Submap& PlanReader::submap(Source file) {
  submap_bytes_.charge(file.text().size());
  const std::string path = file.name();
  std::string name = inputs_.name_from_map(path);
  const Submap*& known = submaps_[name];
  if (known != nullptr) return *known;
  doing_ = "reading the submaps of";
  Map map = read_dmm(std::move(file), warnings(), Lines::keep);
  submap_cells_.charge(map.grid.size().cells());
  doing_ = "reading";
  plan_.submaps.push_back({path, std::move(name), std::move(map), plan_.submaps.size()});
  known = &plan_.submaps.back();
  return *known;
}

const Submap& PlanReader::blank_submap() {
  return submap(Source(path::join(inputs_.folder(), Submap::no_file), one_noop_cell));
}

const Operations* PlanReader::config_beside(const Submap& submap, const Setting& asker) {
  const std::string path = path::with_extension(submap.path, ".jsonc");
  const std::string name = path::normal(path);
  if (const auto first = std::ranges::find(open_, name); first != open_.end()) {
    asker.fail(fmt::format("these configs nest each other without end: {} -> {}",
                           joined(std::vector(first, open_.end()), " -> "), name),
               "drop \"nested\" from one of them, or use RepeatManipulations for a set depth");
  }
  if (const auto known = plan_.nested.find(name); known != plan_.nested.end()) {
    return &known->second;
  }
  const std::optional<Source> config = inputs_.read_if_present(path);
  if (!config) return nullptr;
  std::string outer_folder = std::exchange(folder_, path::folder_of(path));
  Operations operations = read_file(*config);
  folder_ = std::move(outer_folder);
  nested_names_.push_back(name);
  return &(plan_.nested[name] = std::move(operations));
}

}  // namespace mapgraft
