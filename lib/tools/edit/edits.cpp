#include "tools/edit/edits.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "map/dmm/reader.hpp"
#include "map/places.hpp"
#include "tools/edit/map_editor.hpp"

namespace mapgraft {

void Edits::require_no_link(const Request& request, const std::string& path) const {
  const Files& files = request.files;
  const bool is_named = (path == request.map_path && request.options.found_in.empty()) ||
                        path == request.options.config || is_among(path, named);
  const std::string direct = path::normal(
      path::join(files.real(request.inputs.folder()), request.inputs.name_from_map(path)));
  if (is_named || (!files.is_link(path) && lower_case(files.real(path)) == lower_case(direct)))
    return;
  throw Error(ErrorCode::file, {path}, "this leads through a link, so it is not written");
}

void Edits::write(const Request& request, FileChange change, std::string_view what) {
  if (!request.files.may_read(change.path))
    throw Error(ErrorCode::file, {change.path}, "this is outside the root");
  require_no_link(request, change.path);
  if (change.before == change.bytes) return;
  const char* verb = is_dry_run_ ? (change.before ? "would change" : "would write")
                                 : (change.before ? "changed" : "wrote");
  say(fmt::format("{} {}: {}", verb, path::normal(change.path), what));
  files_.add(change.path, change.bytes);
  const auto earlier =
      std::ranges::find(changes_, files_.real(change.path),
                        [&](const FileChange& it) { return files_.real(it.path); });
  if (earlier == changes_.end()) return changes_.push_back(std::move(change));
  earlier->bytes = std::move(change.bytes);
}

void Edits::write_map(const Request& request, const std::string& path, const Map& map,
                      const Map& wanted, std::string_view what) {
  std::string before = bytes_read(request, path);
  std::string after =
      apply_edits(before, edits_to_give_cells(Source(path, before), map, wanted, warnings));
  Warnings unused;
  const Map again = read_dmm(Source(path, after), unused);
  const auto differs = [&](Coord at) { return again.tile_at(at) != wanted.tile_at(at); };
  if (again.grid.size() != wanted.grid.size() || wanted.grid.box().find(differs))
    throw Error(ErrorCode::internal, {path}, "the changed map does not read back as it should");
  write(request, {path, std::move(after), std::move(before)}, what);
}

void Edits::say(std::string_view line) { text_ += printable(line) + "\n"; }

EditResult Edits::finish(const std::function<void(JsonWriter&)>& add_fields) {
  JsonWriter json;
  json.begin_object().field("format", 1).key("files").begin_list();
  for (const FileChange& it : changes_)
    json.begin_object().field("path", it.path).field("new", !it.before).end_object();
  json.end_list();
  if (add_fields) add_fields(json);
  json.field("warnings", warnings).end_object();
  return {std::move(changes_), {std::move(text_), json.take()}};
}

std::string bytes_read(const Request& request, const std::string& path) {
  std::string bytes(request.files.read_existing(path).view());
  const auto known = request.inputs.hashes.find(request.inputs.name_from_map(path));
  if (known == request.inputs.hashes.end() || known->second != hash_of(Source(path, bytes).text()))
    throw changed_meanwhile(path);
  return bytes;
}

std::optional<Box> read_box_option(Fields& fields) {
  const std::optional<Setting> level = fields.find("z"), box = fields.find("box");
  if (level && !box) level->fail("a level needs a box");
  if (!box) return std::nullopt;
  return read_box(*box, level ? level->integer(1, limits::cells) : 1);
}

}  // namespace mapgraft
