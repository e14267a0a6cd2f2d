// The .lvl file: a JSON header, a "-LEVEL-" line, and slices parted by "-Z-" lines.
#include "level/level.hpp"

#include "base/fields.hpp"
#include "base/json_writer.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

constexpr std::string_view level_mark = "-LEVEL";
constexpr std::string_view slice_mark = "-Z-";

Point read_point(const Setting& setting) {
  const std::vector<Setting> parts = setting.list();
  if (parts.size() != 3) setting.must_be("[x, y, z]");
  const Point point{parts[0].decimal(), parts[1].decimal(), parts[2].decimal()};
  require_in_range(point, setting.where());
  return point;
}

void read_header(const Source& source, size_t length, Level& level) {
  if (trim(source.text().substr(0, length)).empty()) return;
  const Json header = read_jsonc(source, length);
  for (const Setting& member : Setting(header, source.name(), ErrorCode::syntax).members()) {
    const bool is_null = member.is(Json::Kind::null);
    if (member.key() == "origin") {
      if (!is_null) level.origin = read_point(member);
    } else if (member.key() == "next_level") {
      if (!is_null) level.next_level = member.text();
    } else if (member.key() == "pointlights") {
      for (const Setting& light : is_null ? std::vector<Setting>() : member.list()) {
        level.lights.push_back(read_point(light));
      }
    } else {
      level.other_keys.push_back(member.json());
    }
  }
}

void read_row(const Source& source, std::string_view row, Coord cell, Level& level) {
  for (row = trim_end(row); !row.empty(); ++cell.x) {
    const auto offset = static_cast<size_t>(row.data() - source.text().data());
    const std::optional<CubeKind> kind = take_kind(row);
    if (!kind && row[0] == '\t') {
      source.fail(offset, "a tab has no fixed width, so the cubes after it have no place",
                  "use spaces");
    }
    if (!kind) {
      source.fail(offset, "this byte is a control character, or is not UTF-8",
                  "save the file as UTF-8");
    }
    if (*kind == no_cube) continue;
    source.require_within(level.cubes.size() + 1, limits::cubes, "cubes in a level", offset);
    if (std::max({cell.x, cell.y, cell.z}) > limits::coordinate)
      require_in_range(Point::of(cell), source.locate(offset));
    level.cubes.emplace_hint(level.cubes.end(), cell, *kind);
  }
}

std::string write_header(const Level& level, const Point& origin, Coord corner) {
  const auto shifted = [&](const Point& point) {
    const Point moved = point.moved(Point::of(corner), -1);
    require_in_range(moved);
    return moved;
  };
  JsonWriter json;
  json.begin_object().field("origin", shifted(origin)).field("next_level", level.next_level);
  json.list("pointlights", list_of(level.lights, shifted));
  for (const Json& member : level.other_keys) json.field(member.key, member);
  return json.end_object().take();
}

}  // namespace

Level read_level(const Source& source) {
  const std::string_view text = source.text();
  const size_t mark = text.starts_with(level_mark) ? 0 : text.find(fmt::format("\n{}", level_mark));
  if (mark == nowhere) {
    source.fail(trim_end(text).size(), trim(text).empty()
                                           ? "this file is empty"
                                           : "there is no -LEVEL- line after the header");
  }
  if (const size_t conflict = text.find("\n<<<<<<< ");
      conflict != nowhere && contains(text, "\n>>>>>>> ")) {
    source.fail(conflict + 1, "a merge conflict");
  }
  Level level;
  read_header(source, mark, level);
  Coord cell{0, 0, 0};
  for (size_t end = text.find('\n', mark + 1); end != nowhere;) {
    const size_t start = end + 1;
    end = text.find('\n', start);
    const std::string_view row = text.substr(start, end - start);
    if (row.starts_with(slice_mark)) {
      cell = {0, 0, cell.z + 1};
    } else {
      read_row(source, row, cell, level);
      ++cell.y;
    }
  }
  return level;
}

std::string write_level(const Level& level, const Point& origin) {
  const Box box = level.frame();
  require_within(box.size.cells(), limits::cells, "cells in a level's bounds");
  require_in_range({box.size.x - 1.0, box.size.y - 1.0, box.size.z - 1.0});
  std::string text = write_header(level, origin, box.corner) + "\n-LEVEL-\n";
  auto cube = level.cubes.begin();
  for (int z = box.corner.z; z <= box.far_corner().z; ++z) {
    if (z != box.corner.z) text.append(slice_mark).append("\n");
    for (int y = box.corner.y; y <= box.far_corner().y; ++y) {
      const size_t row = text.size();
      for (int x = box.corner.x;
           cube != level.cubes.end() && cube->first.z == z && cube->first.y == y; ++cube) {
        text.append(static_cast<size_t>(cube->first.x - x), ' ');
        append_utf8(text, cube->second);
        x = cube->first.x + 1;
      }
      if (std::string_view(text).substr(row).starts_with(slice_mark)) {
        throw Error(
            ErrorCode::tile, {},
            fmt::format(
                "the row at y {}, z {} starts with the cubes -Z-, which would read as a new slice",
                y, z));
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace mapgraft
