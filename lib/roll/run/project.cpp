#include "roll/run/project.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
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

// Such as a server's roll, to which the game's own loader then added any other rooms.
bool is_of_modules_alone(const std::optional<Replay>& replay) {
  return replay && !replay->is_of_a_failure &&
         std::ranges::all_of(replay->choices, [](const auto& it) {
           return split(it.first.first, '/')[0] == "modules";
         });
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
  if (!config && are_modules_on(request.options, rules)) config = read_implied_config(request);

  if (config) {
    PlanReader reader(operation_types(), request.inputs, plan);
    reader.game = {&map, map_path, rules.dme.path, rules.types, [&] {
                     auto file = read_types_file(request, TypesFor::modules);
                     return file ? file : types_from_code(request, rules, TypesFor::modules);
                   }};
    reader.origins = game_rooms.origins;
    reader.keeps_named_atoms = lines == Lines::keep && !has_implied_config;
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

std::optional<Source> Project::read_implied_config(Request& request) {
  Options& options = request.options;
  // A printed command is a run, so it needs the flag even where this call did not.
  const std::optional<bool> given = options.modules;
  if (!rules.modules) options.modules = true;
  if (options.read_game_rooms && !options.has_only_tg_modules &&
      !is_of_modules_alone(request.replay))
    game_rooms = options.read_game_rooms(request, rules, map);
  has_implied_config = !game_rooms.config.empty() || has_roots(map);
  if (has_implied_config)
    return Source(map_path, game_rooms.config.empty() ? modules_config : game_rooms.config);
  options.modules = given;
  return std::nullopt;
}

void Project::learn_types(Request& request) {
  if (rules.types.code() == nullptr)
    rules.types = rules.types.with(types_from_code(request, rules, TypesFor::turning));
}

}  // namespace mapgraft
