#include "level/editor.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

// From the cube, included, to the camera, excluded. Nothing if they agree on an axis.
std::optional<Box> box_towards(Coord cube, Coord camera) {
  if (cube.x == camera.x || cube.y == camera.y || cube.z == camera.z) return std::nullopt;
  const auto short_of = [](int from, int to) { return to > from ? to - 1 : to + 1; };
  return Box::between(
      cube, {short_of(cube.x, camera.x), short_of(cube.y, camera.y), short_of(cube.z, camera.z)});
}

}  // namespace

CubeKind Editor::kind_of(Coord cube) const {
  const CubeKind kind = level_.at(cube);
  if (kind == no_cube) {
    throw Error(ErrorCode::argument, {}, fmt::format("there is no cube at ({})", cube.text()));
  }
  return kind;
}

size_t Editor::add_cubes(std::vector<Coord> cells, CubeKind kind) {
  std::erase_if(cells, [&](Coord cell) { return level_.at(cell) != no_cube; });
  if (cells.empty()) return 0;
  require_within(level_.cubes.size() + cells.size(), limits::cubes, "cubes in a level");
  // A level that is too large to save is refused now, before the user has done any work on it.
  Box bounds = level_.bounds().value_or(Box{cells[0], {}});
  for (const Coord cell : cells) {
    if (bounds.holds(cell)) continue;
    require_in_range(Point::of(cell));
    bounds = bounds.united({cell, {}});
    require_within(bounds.size.cells(), limits::cells, "cells in a level's bounds");
  }
  const size_t count = cells.size();
  commit({std::move(cells), kind});
  return count;
}

size_t Editor::place(Coord cell, CubeKind kind) { return add_cubes({cell}, kind); }

size_t Editor::copy(const Aim& aim, int count) {
  std::vector<Coord> cells;
  for (int step = 1; step <= count; ++step) {
    cells.push_back(aim.cube.moved(aim.normal.x * step, aim.normal.y * step, aim.normal.z * step));
  }
  return add_cubes(std::move(cells), kind_of(aim.cube));
}

size_t Editor::rectangle(Coord cube) {
  const CubeKind kind = kind_of(cube);
  const Coord corner = camera.position.cell();
  const std::optional<Box> box = box_towards(cube, {corner.x, corner.y, cube.z + 1});
  if (!box) return 0;
  require_within(box->size.cells(), limits::cubes, "cubes in a level");
  std::vector<Coord> cells;
  box->for_each([&](Coord cell) { cells.push_back(cell); });
  return add_cubes(std::move(cells), kind);
}

size_t Editor::room(Coord cube) {
  const CubeKind kind = kind_of(cube);
  const std::optional<Box> box = box_towards(cube, camera.position.cell());
  if (!box) return 0;
  const Size size = box->size;
  require_within(size.cells(), limits::cells, "cells in a level's bounds");
  require_within(
      size.cells() -
          Size{std::max(size.x - 2, 0), std::max(size.y - 2, 0), std::max(size.z - 2, 0)}.cells(),
      limits::cubes, "cubes in a level");
  std::vector<Coord> cells;
  box->for_each([&](Coord cell) {
    if (box->on_shell(cell)) cells.push_back(cell);
  });
  return add_cubes(std::move(cells), kind);
}

void Editor::erase(Coord cube) { commit({{cube}, kind_of(cube), true}); }

void Editor::light() { commit({.light = camera.position}); }

void Editor::set_next_level(std::optional<std::string> name) {
  Edit edit;
  edit.next_level.emplace(std::move(name));
  commit(std::move(edit));
}

void Editor::commit(Edit edit) {
  history_.reserve(done_ + 1 > history_.capacity() ? 2 * done_ + 1 : 0);
  edit.version = ++versions_;
  play(edit, true);
  history_.resize(done_++);
  history_.push_back(std::move(edit));
}

// All that can run out of memory comes first, so that an edit is applied whole or not at all.
void Editor::play(Edit& edit, bool forwards) {
  const bool adds = forwards != edit.removes;
  std::map<Coord, CubeKind> added;
  for (size_t i = 0; adds && i < edit.cells.size(); ++i) added.emplace(edit.cells[i], edit.kind);
  if (edit.light) forwards ? level_.lights.push_back(*edit.light) : level_.lights.pop_back();
  level_.cubes.merge(added);
  for (size_t i = 0; !adds && i < edit.cells.size(); ++i) level_.cubes.erase(edit.cells[i]);
  if (edit.next_level) std::swap(*edit.next_level, level_.next_level);
}

bool Editor::undo() {
  if (done_ == 0) return false;
  play(history_[done_ - 1], false);
  --done_;
  return true;
}

bool Editor::redo() {
  if (done_ == history_.size()) return false;
  play(history_[done_], true);
  ++done_;
  return true;
}

std::string Editor::saved_text() const { return write_level(level_, camera.position); }

}  // namespace mapgraft
