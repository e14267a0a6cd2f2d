// A map on one side of a change, with the files that it reads.
#pragma once

#include "tools/check/check.hpp"
#include "tools/diff/side.hpp"
#include "tools/draw/drawn_project.hpp"

namespace mapgraft {

struct MapVersion {
  // A map that is absent has no project. One whose config is broken is opened without it.
  MapVersion(DiffSide& its_side, const std::string& its_path, const Options& options);

  // Nothing if it is there, and cannot be read.
  std::optional<OtherVersion> as_other(bool is_later) const {
    return open || !error ? std::optional(OtherVersion{open.get(), is_later}) : std::nullopt;
  }

  DiffSide& side;
  std::string path;
  std::unique_ptr<DrawnProject> open;
  std::optional<Error> error;              // why it, or its config, cannot be read
  std::map<std::string, uint64_t> inputs;  // the hash of each file that it has read, by name
};

// The files that one version has read and the other has not, or with other bytes.
std::set<std::string> changed_inputs(const MapVersion& before, const MapVersion& after);

// Its findings. With `other`, they include what is wrong with its drawn map and not with that
// one's.
CheckResult findings_of(MapVersion& version, CheckedWith others,
                        const std::optional<OtherVersion>& other);

// Takes out the findings that the other version has too. With `is_old`, one that is still on some
// of its cells is taken out as well, since it is not yet fixed.
void keep_own_findings(CheckResult& result, const MapVersion& version,
                       const CheckResult& other_result, const MapVersion& other, bool is_old);

}  // namespace mapgraft
