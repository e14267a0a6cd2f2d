#include <algorithm>

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "tools/edit/cut.hpp"

namespace mapgraft {

CutOptions::CutOptions(Fields& fields)
    : EditOptions(fields),
      is_objects_only(fields.boolean_or("contents", false)),
      splits(fields.boolean_or("split", false)),
      adds(fields.boolean_or("add", false)),
      adds_site(fields.boolean_or("add_site", false)) {
  run.refuse_picks("a cut is for");
  const Setting id_setting = fields.require("id");
  id = id_setting.text_or_integer();
  // A new id goes into the markers' paths.
  if (!adds && !adds_site && !is_identifier(id)) {
    id_setting.must_be("a name of letters, digits and _, with no digit first");
  }
  if (!adds) fields.require("box");
  box = read_box_option(fields);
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
  if (adds_site &&
      (adds || splits || is_objects_only || variants != 1 || !name.empty() || !file.empty()))
    fields.require("add_site")
        .fail("a further site takes only an id and a box, since it makes no variant");
}

}  // namespace mapgraft
