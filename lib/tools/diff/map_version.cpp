// A map on one side of a diff, with the files that it reads.
#include "tools/diff/comparer.hpp"

#include "base/path.hpp"

namespace mapgraft {
namespace {

std::map<std::string, uint64_t> inputs_of(const InputFiles& read, const DiffSide& side) {
  std::map<std::string, uint64_t> inputs;
  for (const auto& [from_map, hash] : read.hashes)
    inputs[side.name_of(path::join(read.folder(), from_map))] = hash;
  return inputs;
}

}  // namespace

MapVersion::MapVersion(DiffSide& its_side, const std::string& its_path, const DiffOptions& options)
    : side(its_side), path(path::normal(its_path)) {
  if (side.files.kind(path) == FileKind::missing) return;
  // The side's own files know what may be read, so no map needs a root of its own.
  Options given = options.run;
  given.is_confined = true;
  Options plain = given;
  plain.ignores_config = true;
  plain.modules = false;
  const auto note_inputs = [&](const Request& failed) {
    if (!error) inputs = inputs_of(failed.inputs, side);
  };
  for (const Options& run : {given, plain}) {
    try {
      open = std::make_unique<DrawnProject>(side.files, path, run, &side.codebases, note_inputs);
      inputs.merge(inputs_of(open->request.inputs, side));
      return;
    } catch (const Error& failure) {
      if (error) continue;
      error = failure;

      // A failure counts as a change unless the other side fails in the same way.
      inputs[side.name_of(failure.where.file.empty() ? path : failure.where.file)] +=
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
