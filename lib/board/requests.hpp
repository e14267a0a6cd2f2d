// The calls on boards that take a host's options: growing a dungeon, and firing an event.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/expr/value.hpp"
#include "base/fields.hpp"
#include "base/output.hpp"
#include "board/layout.hpp"

namespace mapgraft {

struct LayoutRequest {
  explicit LayoutRequest(Fields& options);
  Layout grow(const Files& files) const;

  std::optional<Size> largest;
  std::vector<std::string> boards;
  int rooms = 0;
  std::string seed;
};

struct FireRequest {
  explicit FireRequest(Fields& options);
  Output fire(const Files& files, const std::string& tile_path) const;

  Values stats;
  std::string event;
  std::string subject;
  std::string seed;
  std::string vocabulary_path;
};

}  // namespace mapgraft
