#include <algorithm>

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "tools/edit/cut.hpp"

namespace mapgraft {

CutOptions::CutOptions(Fields& fields) : run(fields), adds(fields.boolean_or("add", false)) {
  run.refuse_picks("a cut is for");
  const Setting id_setting = fields.require("id");
  id = id_setting.text_or_integer();
  // A new id goes into the markers' paths.
  if (!adds && !is_identifier(id)) {
    id_setting.must_be("a name of letters, digits and _, with no digit first");
  }
  const int z = fields.integer_or("z", 1, limits::cells, 1);
  if (const auto setting = adds ? fields.find("box") : fields.require("box")) {
    const auto numbers = setting->integers(4, 1, limits::cells, "four numbers: x1, y1, x2 and y2");
    box = Box::between({numbers[0], numbers[1], z}, {numbers[2], numbers[3], z});
  }
  if (const auto level = fields.find("z"); level && !box) level->fail("a level needs a box");
  variants = fields.integer_or("variants", 1, limits::cut_variants, 1);
  if (const auto setting = fields.find("name")) {
    name = setting->text();
    const auto is_plain = [](char c) { return static_cast<unsigned char>(c) >= ' '; };
    if (name.empty() || !std::ranges::all_of(name, is_plain)) setting->must_be("one line of text");
    if (name == "none")
      setting->fail("a variant cannot be named \"none\": a pick of that skips the site");
  }
  if (const auto setting = fields.find("file")) {
    file = path::with_slashes(setting->text());
    if (adds) setting->fail("an added variant goes into the file that the operation has");
    if (!file.ends_with(".dmm") || path::is_absolute(file) ||
        file.find_first_of(std::string_view("*\0", 2)) != nowhere) {
      setting->must_be("the path of a .dmm, from the map's folder");
    }
  }
  is_objects_only = fields.boolean_or("contents", false);
  is_dry_run = fields.boolean_or("dry_run", false);
}

}  // namespace mapgraft
