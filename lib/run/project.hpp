// A map with its rules, its config and its submaps. Every command loads it this way, and nothing
// changes it afterwards.
#pragma once

#include <string>

#include "engine/plan.hpp"
#include "formats/dmm/reader.hpp"
#include "run/request.hpp"
#include "run/rules_file.hpp"

namespace mapgraft {

struct Project {
  // Reads every file. Their hashes and warnings go into the request.
  Project(Request& request, Lines lines);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  std::string map_path;
  Map map;
  Rules rules;
  Dialect dialect = Dialect::paradise;
  Plan plan;  // empty if there is no config
};

}  // namespace mapgraft
