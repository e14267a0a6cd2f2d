#include "tools/import/checkout.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "map/dmm/reader.hpp"

namespace mapgraft {

Checkout::Checkout(Request& its_request, const Rules& rules, const Map& its_map,
                   CodebaseCache& cache)
    : request(its_request), map(its_map), rules_(rules), cache_(cache) {
  const Files& files = request.files;
  const std::string& folder = request.inputs.folder();
  dme_ = (request.options.dme.is_given() ? request.options.dme : rules.dme).path;
  const std::optional<std::string> top =
      dme_.empty() ? find_dme_folder(files, folder) : std::string(path::folder_of(dme_));
  if (top && dme_.empty()) dme_ = path::join(*top, dmes_in(files, *top).at(0));
  top_ = top ? *top : find_folder_with(files, folder, "maps").value_or(folder);
}

std::optional<std::string> Checkout::find(std::string_view name, FileKind kind) const {
  const Files& files = request.files;
  const std::string wanted = path::normal(path::with_slashes(name));
  if (wanted.find('\0') != nowhere) return std::nullopt;
  const std::string exact = path::normal(path::join(top_, wanted));
  if (files.kind(exact) == kind) return exact;
  const std::optional<std::string> close = find_in_any_case(files, top_, wanted);
  return close && files.kind(*close) == kind ? std::optional(path::normal(*close)) : std::nullopt;
}

std::string Checkout::name_of(const std::string& path) const {
  return path::relative(request.files.absolute(path), request.files.absolute(top_));
}

bool Checkout::is_the_map(std::string_view name) const {
  return lower_case(path::normal(path::with_slashes(name))) ==
         lower_case(name_of(request.map_path));
}

std::optional<std::string> Checkout::find_readable(std::string_view name) const {
  std::optional<std::string> path = find(name);
  return path && request.files.may_read(*path) ? path : std::nullopt;
}

std::string Checkout::glance_at(std::string_view name) const {
  const std::optional<std::string> path = find_readable(name);
  return path ? std::string(Source::read(request.files, *path).text()) : "";
}

std::string Checkout::text_of_dme() const { return dme_.empty() ? "" : glance_at(name_of(dme_)); }

bool Checkout::dme_has(std::string_view word) const {
  const std::optional<std::string> path =
      dme_.empty() ? std::nullopt : find_readable(name_of(dme_));
  return path && cache_.dme_has(request.files, *path, word);
}

const Codebase* Checkout::code() {
  if (!found_) found_ = find_codebase(request, rules_, cache_);
  if (found_->error) throw Error(*found_->error);
  request.has_read_code = request.has_read_code || found_->codebase != nullptr;
  return found_->codebase.get();
}

dm::Constant Checkout::value_of(std::string_view type, std::string_view var) {
  const std::optional<dm::TypeId> id =
      code() != nullptr ? code()->types().find(type) : std::nullopt;
  return (id ? code()->value(*id, var) : std::nullopt)
      .value_or(dm::Constant{dm::Constant::Kind::null});
}

dm::Constant Checkout::value_of(const Atom& atom, std::string_view var) {
  const std::optional<std::string_view> own = atom.var(var);
  return own ? dm::fold(*own) : value_of(atom.path, var);
}

const Map& Checkout::room(const std::string& path) {
  return cached(read_, path, [&] {
    Source source = Source::read(request.files, path);
    room_bytes_.charge(source.text().size());
    Warnings unused;  // the config's own reading gives them
    Map read = read_dmm(std::move(source), unused, Lines::keep);
    room_cells_.charge(read.grid.size().cells());
    return read;
  });
}

std::string Checkout::use_room(const std::string& path) {
  has_rooms_with_roots = has_rooms_with_roots || has_roots(room(path));
  return *rooms.files.insert(request.inputs.name_from_map(path)).first;
}

Location Checkout::place_on_map(Coord at) {
  // A run does not keep the map's lines.
  return {request.map_path, (map.lines.empty() ? room(request.map_path) : map).line_at(at), 1};
}

std::vector<Marker> markers_in_file_order(const Map& map, std::string_view type) {
  std::multimap<TileId, Atom> atoms;
  for (TileId id = 0; id < map.tiles.size(); ++id) {
    if (!contains(map.tiles.text(id), type)) continue;
    for_each_atom(map.tiles.text(id), [&](const Atom& atom) {
      if (is_a(atom.path, type)) atoms.emplace(id, atom);
    });
  }
  return in_file_order(map, atoms);
}

bool has_real_turf(const Map& room, Coord at) { return Layers(room.tile_at(at)).turf != noop_turf; }

}  // namespace mapgraft
