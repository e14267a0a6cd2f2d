#include "diff/map_version.hpp"

#include "base/path.hpp"

namespace mapgraft {
namespace {

std::map<std::string, uint64_t> inputs_of(const OpenProject& open, const DiffSide& side) {
  const InputFiles& read = open.request.inputs;
  const auto& guesses = open.project.plan.guessed_config_files;
  std::map<std::string, uint64_t> inputs;
  for (const auto& [from_map, hash] : read.hashes) {
    const std::string path = side.files.absolute(path::join(read.folder(), from_map));
    // To guess a root's TOML file, those of all maps are read.
    const bool was_only_tried =
        path::has_extension(path, ".toml") && !guesses.empty() &&
        std::ranges::none_of(guesses, [&](const auto& it) { return path.ends_with(it.second); });
    if (!was_only_tried) inputs[side.name_of(path)] = hash;
  }
  return inputs;
}

}  // namespace

MapVersion::MapVersion(DiffSide& its_side, const std::string& its_path, const DiffOptions& options)
    : side(its_side), path(path::normal(its_path)) {
  if (side.files.kind(path) == FileKind::missing) return;
  Options plain = options.run;
  plain.ignores_config = true;
  plain.modules = false;
  for (const Options& run : {options.run, plain}) {
    try {
      open = std::make_unique<OpenProject>(side.files, path, run, options.codebase, side.codebases);
      inputs.merge(inputs_of(*open, side));
      return;
    } catch (const Error& failure) {
      if (error) continue;
      error = failure;
      // A failure counts as a change unless the other side fails in the same way.
      inputs[side.name_of(failure.where.file.empty() ? path : failure.where.file)] =
          hash_of(failure.cause) + static_cast<uint64_t>(failure.where.line);
    }
  }
}

std::set<std::string> changed_inputs(const MapVersion& before, const MapVersion& after) {
  std::set<std::string> changed;
  for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    for (const auto& [name, hash] : one->inputs) {
      const auto found = other->inputs.find(name);
      if (found == other->inputs.end() || found->second != hash) changed.insert(name);
    }
  }
  return changed;
}

}  // namespace mapgraft
