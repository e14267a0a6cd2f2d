#include "roll/run/project.hpp"

#include "base/path.hpp"
#include "map/markers.hpp"
#include "roll/ops/catalog.hpp"
#include "roll/run/config_files.hpp"

namespace mapgraft {
namespace {

std::optional<Source> read_config(Request& request) {
  if (request.options.ignores_config) return std::nullopt;
  if (!request.options.config.empty()) return request.inputs.read(request.options.config);
  std::optional<Source> config =
      request.inputs.read_if_present(path::with_extension(request.map_path, ".jsonc"));
  if (config) return config;
  if (const std::optional<std::string> stray =
          find_misnamed_config(request.files, request.map_path)) {
    request.warnings().add(
        {*stray, 1, 1},
        fmt::format("this config is never read: name it {}.jsonc", path::stem_of(request.map_path)),
        "misnamed");
  }
  return std::nullopt;
}

// A map with no config is fit to load as it is drawn, so a bad rules file does not stop it.
Rules load_rules_or_warn(Request& request) {
  try {
    return load_rules(request);
  } catch (const Error& error) {
    request.warnings().add(error.where, error.cause + "; the built-in rules are used instead",
                           "rules");
    return {error.where.file};
  }
}

}  // namespace

Project::Project(Request& request, Lines lines) : map_path(request.map_path) {
  if (map_path.empty()) throw Error(ErrorCode::argument, {}, "the map's path is empty");
  request.read_replay();
  map = read_dmm(request.inputs.read(map_path), request.warnings(), lines);
  std::optional<Source> config = read_config(request);
  rules =
      config || !request.options.rules.empty() ? load_rules(request) : load_rules_or_warn(request);
  dialect = request.dialect = request.options.dialect.value_or(rules.dialect);
  has_implied_config = !config && request.options.modules.value_or(rules.modules) && has_roots(map);
  if (has_implied_config) config.emplace(map_path, R"([{"type": "ModularMaps", "id": "modules"}])");

  if (config) {
    PlanReader reader(operation_types(), request.inputs, plan);
    reader.game = {&map, map_path, rules.dme.path, rules.types, [&] {
                     auto file = read_types_file(request, TypesFor::modules);
                     return file ? file : types_from_code(request, rules, TypesFor::modules);
                   }};
    reader.keeps_named_atoms = lines == Lines::keep;
    reader.goes_past_optional_errors = lines == Lines::skip;
    reader.read_config(*config);
  }
  if (plan.first_turner != nullptr) {
    rules.types = rules.types.with(read_types_file(request, TypesFor::turning));
    if (lines == Lines::keep) learn_types(request);
  }

  if (!request.replay) return;
  const bool has_unused_rules = !config && !rules.path.empty();
  request.replay->compare_files(request.inputs,
                                has_unused_rules ? request.inputs.name_from_map(rules.path) : "");
}

void Project::learn_types(Request& request) {
  if (rules.types.code() == nullptr)
    rules.types = rules.types.with(types_from_code(request, rules, TypesFor::turning));
}

}  // namespace mapgraft
