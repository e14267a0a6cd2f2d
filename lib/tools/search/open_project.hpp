// A project as every tool opens it. Its codebase and its analysis are made when first asked for.
#pragma once

#include <functional>
#include <optional>

#include "tools/code/finder.hpp"
#include "tools/search/branchings.hpp"
#include "tools/search/risks.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

class OpenProject {
 public:
  // It is told how far a project got that could not be read, before the error is thrown on.
  using OnFailure = std::function<void(const Request&)>;

  // With no seed and no replay, the seed is 1. With no cache it has its own.
  OpenProject(const Files& files, const std::string& path, Options options,
              CodebaseCache* cache = nullptr, const OnFailure& on_failure = {});

  const FoundCodebase& codebase();
  const Codebase* codebase_if_read() const { return found_ ? found_->codebase.get() : nullptr; }
  std::optional<Error> codebase_error() const { return found_ ? found_->error : std::nullopt; }
  // The rules, made to follow the codebase's parents if there is one.
  const TypeRules& types();
  Analysis& analysis();
  RollTracker& tracker();
  const Risks& risks();
  const Branchings& branchings();
  // The host's values that are worth trying. The first set has only those that were given.
  const std::vector<Values>& value_sets();

 private:
  CodebaseCache own_cache_;
  CodebaseCache& cache_;

 public:
  Request request;
  const Project project;
  Roller roller;
  GridEditor& editor;

  // If there are any, trials combine the variants of sites only around these files' variants. That
  // serves to compare two versions that differ in nothing else.
  std::set<const Submap*> focus;

 private:
  std::optional<FoundCodebase> found_;
  std::optional<TypeRules> types_;
  std::optional<Analysis> analysis_;
  std::optional<RollTracker> tracker_;
  std::optional<Risks> risks_;
  std::optional<Branchings> branchings_;
  std::vector<Values> value_sets_;
};

}  // namespace mapgraft
