#include "roll/ops/modules/module_lists.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/toml/reader.hpp"
#include "base/unicode.hpp"
#include "map/dmm/reader.hpp"
#include "map/value.hpp"

namespace mapgraft {

Location Root::where() const { return {*file, find_line_at(*map, marker.at), 1}; }

void Root::fail(ErrorCode code, const std::string& cause, std::string advice) const {
  throw Error(code, where(), fmt::format("the root at ({}) {}", marker.at.text(), cause),
              std::move(advice));
}

ModuleLists::ModuleLists(Fields& fields, PlanReader& reader)
    : reader_(reader), files_(reader.inputs().files()), working_folder_(files_.absolute("")) {
  const std::optional<Setting> given = fields.find("config_files");
  if (!given) return;
  for (const Setting& member : given->members()) {
    const std::string type = read_type_path(member.key(), member);
    reader.note_atoms(type, member);
    given_[type] = member.text();
  }
}

const TypeRules& ModuleLists::types() {
  if (types_) return *types_;
  reader_.plan().modules_need_types = true;
  return types_.emplace(reader_.game.types.with(reader_.game.find_module_types()));
}

// The text that the root sets, or else its type's default from the types file.
std::optional<std::string> ModuleLists::var_of(const Root& root, std::string_view name) {
  const Atom& atom = root.marker.atom;
  std::optional<std::string_view> value = atom.var(name);
  if (!value) value = types().facts(atom.path).default_of(name);
  if (!value) return std::nullopt;
  const std::string text = string_content(*value).value_or("");
  if (text.empty()) {
    root.fail(ErrorCode::config,
              fmt::format("has no {}: that var is {}", name, value->substr(0, 40)),
              "set it to a text in double quotes, or delete the root");
  }
  return as_utf8(text);
}

std::string ModuleLists::config_file_of(const Root& root) {
  const Atom& atom = root.marker.atom;
  for (std::string_view type = atom.path; !type.empty() && !atom.var("config_file");
       type = type.substr(0, type.rfind('/'))) {
    if (const auto found = given_.find(type); found != given_.end()) return found->second;
  }
  if (std::optional<std::string> known = var_of(root, "config_file")) return *known;
  root.fail(
      ErrorCode::config, fmt::format("has no config_file, and nothing gives that of {}", atom.path),
      "run `mapgraft types --write`, or name the file under \"config_files\" in a ModularMaps");
}

// The folder that the game's paths start from: the .dme's. A server may have no .dme, and it is
// then the nearest folder above the map that has this name in it.
std::string ModuleLists::top_for(std::string_view name) {
  const std::string& start = reader_.inputs().folder();
  if (!std::exchange(has_looked_for_dme_, true)) {
    const std::string& dme = reader_.game.dme;
    dme_folder_ = dme.empty() ? find_dme_folder(files_, start) : std::string(path::folder_of(dme));
  }
  return dme_folder_ ? *dme_folder_ : find_folder_with(files_, start, name).value_or(start);
}

// The same path, by way of the map's folder. A report then names the file in one way, whatever the
// working folder is.
std::string ModuleLists::from_map_folder(const std::string& path) const {
  const std::string& folder = reader_.inputs().folder();
  if (path::is_absolute(folder)) return path::normal(path);
  const std::string whole = path::normal(path::join(working_folder_, path));
  return path::normal(
      path::join(folder, path::relative(whole, path::normal(path::join(working_folder_, folder)))));
}

Source ModuleLists::read_file(const std::string& top, const std::string& name,
                              const std::function<Location()>& where) {
  if (name.find('\0') != nowhere)
    throw Error(ErrorCode::config, where(),
                fmt::format("{} is not a file's name", in_quotes(name)));
  const std::string wanted = path::with_slashes(name);
  const std::string exact = from_map_folder(path::join(top, wanted));
  if (std::optional<Source> source = reader_.inputs().read_if_present(exact))
    return std::move(*source);
  const std::optional<std::string> close = find_in_any_case(files_, top, wanted);
  if (!close) {
    throw Error(ErrorCode::file, where(), fmt::format("there is no file {}", in_quotes(wanted)),
                fmt::format("it was looked for at {}", exact));
  }
  reader_.warnings().add(
      where(),
      fmt::format("{} differs in letter case from the file, {}", in_quotes(wanted), *close),
      "case " + in_quotes(wanted));
  return reader_.inputs().read(from_map_folder(*close));
}

const ModuleLists::Toml& ModuleLists::toml(const std::string& name, const Root& root) {
  if (const auto known = tomls_.find(name); known != tomls_.end()) return known->second;
  std::string top = top_for(path::with_slashes(name));
  const Source source = read_file(top, name, [&] { return root.where(); });
  Toml& file = tomls_[name] = {source.name(), std::move(top), read_toml(source)};
  const Json* rooms = file.json.find("rooms");
  if (rooms == nullptr || !rooms->is(Json::Kind::object)) return file;
  for (const Json& room : rooms->items) file.rooms.emplace(room.key, &room);
  return file;
}

ModuleList ModuleLists::list_for(const Root& root) {
  const std::optional<std::string> key = var_of(root, "key");
  if (!key) root.fail(ErrorCode::config, "has no key", "set its key var, or delete the root");
  const Toml& file = toml(config_file_of(root), root);
  Fields fields(Setting(file.json, file.path));
  const Setting rooms = fields.require("rooms");
  if (!file.rooms.contains(*key)) {
    const std::vector<std::string> keys = list_of(rooms.members(), &Setting::key);
    root.fail(ErrorCode::config,
              fmt::format("has the key {}, which {} lacks", in_quotes(*key), file.path),
              suggest(*key, {keys.begin(), keys.end()}));
  }
  const Setting room = rooms.child(*file.rooms.at(*key));
  const Setting names = Fields(room).require("modules");
  const std::string directory = fields.text_or("directory");

  ModuleList list{*key, room.where(), {}};
  std::map<std::string, const Submap*> by_name;
  std::map<const Submap*, size_t> positions;
  for (const Setting& name : names.one_or_more()) {
    const Submap*& module = by_name[name.text()];
    // The game joins the directory and the name as they are, with no slash between.
    if (module == nullptr)
      module = &reader_.submap(
          read_file(file.top, directory + name.text(), [&] { return name.where(); }));
    const auto [position, is_new] = positions.try_emplace(module, list.modules.size());
    if (is_new) list.modules.push_back({module, 0});
    ++list.modules[position->second].times;
  }
  return list;
}

}  // namespace mapgraft
