#include "tools/search/open_project.hpp"

#include "tools/import/room_systems.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {

namespace {

Project load(Request& request, const OpenProject::OnFailure& on_failure) {
  if (!request.options.seed) request.seed = "1";
  try {
    return {request, Lines::keep};
  } catch (const Error&) {
    if (on_failure) on_failure(request);
    throw;
  }
}

}  // namespace

OpenProject::OpenProject(const Files& files, const std::string& path, Options options,
                         CodebaseCache* cache, const OnFailure& on_failure)
    : cache_(cache != nullptr ? *cache : own_cache_),
      request(files, path, reading_game_into(std::move(options), cache_)),
      project(load(request, on_failure)),
      roller(project),
      editor(roller.editor()) {}

const FoundCodebase& OpenProject::codebase() {
  return found_ ? *found_ : found_.emplace(find_codebase(request, project.rules, cache_));
}

const TypeRules& OpenProject::types() {
  if (types_) return *types_;
  const Codebase* code = codebase().codebase.get();
  return types_.emplace(code != nullptr ? code->along_parents(project.rules.types)
                                        : project.rules.types);
}

Analysis& OpenProject::analysis() {
  return analysis_ ? *analysis_ : analysis_.emplace(request, project, roller);
}

RollTracker& OpenProject::tracker() { return tracker_ ? *tracker_ : tracker_.emplace(analysis()); }

const Risks& OpenProject::risks() {
  return risks_ ? *risks_ : risks_.emplace(find_risks(analysis()));
}

const Branchings& OpenProject::branchings() {
  return branchings_ ? *branchings_ : branchings_.emplace(find_branchings(project.plan));
}

const std::vector<Values>& OpenProject::value_sets() {
  if (value_sets_.empty()) value_sets_ = value_sets_to_try(project.plan, request.options.values);
  return value_sets_;
}

}  // namespace mapgraft
