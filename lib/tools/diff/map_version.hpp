// A map on one side of a diff, with the files that it reads.
#pragma once

#include "tools/diff/diff.hpp"
#include "tools/diff/side.hpp"
#include "tools/draw/drawn_project.hpp"

namespace mapgraft {

struct MapVersion {
  // A map that is absent has no project. One whose config is broken is opened without it.
  MapVersion(DiffSide& its_side, const std::string& its_path, const DiffOptions& options);

  DiffSide& side;
  std::string path;
  std::unique_ptr<DrawnProject> open;
  std::optional<Error> error;              // why it, or its config, cannot be read
  std::map<std::string, uint64_t> inputs;  // the hash of each file that it has read, by name
};

// The files that one version has read and the other has not, or with other bytes.
std::set<std::string> changed_inputs(const MapVersion& before, const MapVersion& after);

}  // namespace mapgraft
