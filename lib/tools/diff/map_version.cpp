#include "tools/diff/map_version.hpp"

#include "base/path.hpp"
#include "tools/check/baseline.hpp"

namespace mapgraft {
namespace {

std::map<std::string, uint64_t> inputs_of(const InputFiles& read, const DiffSide& side) {
  std::map<std::string, uint64_t> inputs;
  for (const auto& [from_map, hash] : read.hashes)
    inputs[side.name_of(path::join(read.folder(), from_map))] = hash;
  return inputs;
}

// Its paths are from the map's folder, since two maps that are compared may have different names.
Baseline::Key key_of(const MapVersion& version, const CheckResult& result, const Finding& finding) {
  Baseline::Key key = Baseline(version.side.files, version.path).key_of(result, finding);
  if (path::stem_of(key[2]) == path::stem_of(key[0])) key[2].erase(0, key[2].rfind('.'));
  key[0].clear();
  return key;
}

}  // namespace

MapVersion::MapVersion(DiffSide& its_side, const std::string& its_path, const Options& options)
    : side(its_side), path(path::normal(its_path)) {
  if (side.files.kind(path) == FileKind::missing) return;
  // The side's own files know what may be read, so no map needs a root of its own.
  Options given = options;
  given.is_confined = true;
  Options plain = given;
  plain.ignores_config = true;
  plain.modules = false;
  const auto note_inputs = [&](const Request& failed) {
    if (!error) inputs = inputs_of(failed.inputs, side);
  };
  for (const Options& run : {given, plain}) {
    try {
      open = std::make_unique<DrawnProject>(side.files, path, run, side.codebases, note_inputs);
      inputs.merge(inputs_of(open->request.inputs, side));
      // The code, or what a folder lists, can change the rooms too.
      if (const GameRooms& rooms = open->project.game_rooms; !rooms.source.empty())
        inputs[side.name_of(rooms.source)] += hash_of(rooms.config) + rooms.notices.size();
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

CheckResult findings_of(MapVersion& version, CheckedWith others,
                        const std::optional<OtherVersion>& other) {
  if (version.open && !version.error) return check_project(*version.open, others, other);
  CheckResult result{version.path};
  if (version.error) result.add(Finding::of(*version.error));
  if (!version.open || !other) return result;
  // Its config is broken, but the map can still be compared as it is drawn.
  CheckContext context(*version.open, others);
  context.result().findings = std::move(result.findings);
  context.note_rules("all that is rolled", "its config fails");
  find_problems_of_change(context, *other);
  return std::move(context.result());
}

void keep_own_findings(CheckResult& result, const MapVersion& version,
                       const CheckResult& other_result, const MapVersion& other, bool is_old) {
  std::map<Baseline::Key, KnownExtent> others;
  for (const Finding& finding : other_result.findings) {
    if (!finding.is_of_change) others[key_of(other, other_result, finding)].add(finding);
  }
  result.as_before = std::erase_if(result.findings, [&](const Finding& finding) {
    if (finding.is_of_change) return false;
    KnownExtent& known = others[key_of(version, result, finding)];
    const auto is_still_on = [&](Coord at) { return known.variant_cells.contains(at); };
    const bool is_left =
        known.count > 0 && (!finding.in_variant || std::ranges::any_of(finding.cells, is_still_on));
    const bool is_known = known.covers(finding) || (is_old && is_left);
    known.count -= std::min(known.count, finding.count());
    return is_known;
  });
}

}  // namespace mapgraft
