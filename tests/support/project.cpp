#include "support/project.hpp"

#include <stdexcept>

#include "base/json_writer.hpp"
#include "map/dmm/key.hpp"
#include "map/dmm/reader.hpp"

namespace mapgraft::test {
namespace {

std::string keys_of(const Json& list, const char* key) {
  std::vector<std::string> values;
  for (const Json& item : list.items) {
    if (const Json* value = item.find(key)) {
      values.push_back(value->items.empty() ? value->text : dump(*value));
    }
  }
  return joined(values, " ");
}

}  // namespace

std::string draw(const std::vector<std::string>& rows, const Legend& legend) {
  const auto key = [](char c) { return std::string{key_letters[c / 52], key_letters[c % 52]}; };
  Legend tiles = legend;
  tiles.insert({{'.', ""}, {' ', loose("")}});
  std::string text;
  for (auto [c, atoms] : tiles) {
    if (!contains(atoms, "/turf") && contains(atoms, "/area")) {
      atoms.insert(atoms.find("/area"), "/turf/floor,");
    }
    if (!contains(atoms, "/turf")) atoms += atoms.empty() ? "/turf/floor" : ",/turf/floor";
    text += fmt::format("\"{}\" = ({}{})\n", key(c), atoms,
                        contains(atoms, "/area") ? "" : ",/area/hall");
  }
  int z = 1;
  text += "\n(1,1,1) = {\"\n";
  for (const std::string& row : rows) {
    for (const char c : row) text += key(c);
    text += row.empty() ? fmt::format("\"}}\n(1,1,{}) = {{\"\n", ++z) : "\n";
  }
  return text + "\"}\n";
}

std::string loose(const std::string& atoms) {
  return atoms + (atoms.empty() ? "" : ",") + "/turf/template_noop,/area/template_noop";
}

std::string pool_of(const std::vector<std::string>& marker_vars) {
  std::string text;
  std::string row;
  for (size_t i = 0; i < marker_vars.size(); ++i) {
    std::string key = "aaa";
    print_key(Key{i}, key.size(), key.data());
    text += fmt::format("\"{}\" = ({})\n", key,
                        loose(fmt::format("/obj/x{{{}}},/obj/v{}", marker_vars[i], i + 1)));
    row += key;
  }
  return text + "(1,1,1) = {\"\n" + row + "\n\"}\n";
}

std::string insertion(const std::string& keys) {
  std::string text = R"({"type": "SubmapExtractInsert")";
  const std::pair<std::string, std::string> defaults[] = {
      {"submap_size_x", "1"},           {"submap_size_y", "1"},
      {"submaps_dmm", R"("pool.dmm")"}, {"marker_extract", R"("/obj/x")"},
      {"marker_insert", R"("/obj/i")"}, {"submaps_can_repeat", "true"}};
  for (const auto& [key, value] : defaults) {
    if (!contains(keys, key)) text += fmt::format(", \"{}\": {}", key, value);
  }
  return text + (keys.empty() ? "}" : ", " + keys + "}");
}

Json parse(const std::string& text) { return read_jsonc(Source("json", text)); }

const Json& operator/(const Json& object, const char* key) {
  const Json* member = object.find(key);
  if (member == nullptr) {
    throw std::runtime_error(fmt::format("no key {} in {}", key, dump(object)));
  }
  return *member;
}

const Json& operator/(const Json& list, int index) {
  return list.items.at(static_cast<size_t>(index));
}

std::string dump(const Json& json) { return JsonWriter().value(json).take(); }

Answer::Answer(mapgraft_result* result)
    : ok(mapgraft_result_text(result, nullptr) != nullptr),
      error(mapgraft_last_error()),
      error_json(mapgraft_last_error_json()) {
  const std::unique_ptr<mapgraft_result, void (*)(mapgraft_result*)> owner(result,
                                                                           mapgraft_result_free);
  size_t length = 0;
  const char* bytes = mapgraft_result_text(result, &length);
  if (ok) text.assign(bytes, length);
  if (result != nullptr) report = parse(report_text = mapgraft_result_report(result));
}

const Map& Answer::map() const {
  if (!ok) throw std::runtime_error("the call failed: " + error);
  Warnings warnings;
  if (!map_) map_ = std::make_shared<Map>(read_dmm(Source("result", text), warnings));
  return *map_;
}

std::string Answer::cell(int x, int y, int z) const {
  if (!map().grid.size().holds({x, y, z})) return "off the map";
  const std::string tile(map().tile_at({x, y, z}));
  return replaced(replaced(replaced(replaced(tile, "{\n\t", "{"), ";\n\t", "; "), "\n\t}", "}"),
                  ",\n", ",");
}

std::string Answer::chosen(const char* key) const { return keys_of(report / "choices", key); }

std::string Answer::found(const char* key) const { return keys_of(report / "findings", key); }

Project::Project(std::initializer_list<File> files)
    : files_(mapgraft_files_new(), mapgraft_files_free) {
  for (const auto& [path, bytes] : files) add(path, bytes);
}

Project& Project::add(const std::string& path, const std::string& bytes) {
  mapgraft_files_add(files_.get(), path.c_str(), bytes.data(), bytes.size());
  texts[path] = bytes;
  return *this;
}

Answer Project::run(const std::string& options, const char* map) const {
  return Answer(mapgraft_attempt_in(files(), map, ("{" + options + "}").c_str()));
}

Answer Project::check(const std::string& options, const char* map) const {
  return Answer(mapgraft_check(files(), map, ("{" + options + "}").c_str()));
}

Answer Project::odds(const std::string& options) const {
  return Answer(mapgraft_odds(files(), "map.dmm", ("{" + options + "}").c_str()));
}

Answer Project::cover(const std::string& options) const {
  return Answer(mapgraft_cover(files(), "map.dmm", ("{" + options + "}").c_str()));
}

Answer Project::cut(const std::string& options) {
  return Answer(mapgraft_cut(files_.get(), "map.dmm", ("{" + options + "}").c_str()));
}

Answer Project::init(const std::string& options) {
  return Answer(mapgraft_init(files_.get(), ".", ("{" + options + "}").c_str()));
}

Answer Project::sync(const std::string& old_map, const std::string& options) {
  return sync(Project({{"map.dmm", old_map}}), "map.dmm", options);
}

Answer Project::sync(const Project& old, const char* path, const std::string& options) {
  return Answer(
      mapgraft_sync(old.files(), path, files_.get(), path, ("{" + options + "}").c_str()));
}

Answer Project::resize(const std::string& options) {
  return Answer(mapgraft_resize(files_.get(), "map.dmm", ("{" + options + "}").c_str()));
}

Answer Project::import_rooms(const char* map) {
  return Answer(mapgraft_import(files_.get(), map, nullptr));
}

Answer Project::bake(const std::string& picks) {
  return Answer(mapgraft_bake(files_.get(), "map.dmm", ("{\"pick\": {" + picks + "}}").c_str()));
}

std::string Project::read(const char* path) const {
  return Answer(mapgraft_read(files(), path)).text;
}

std::string options_of(const std::string& command) {
  std::map<std::string_view, std::vector<std::string>> flags;
  const std::string plain = replaced(command, "'", "");
  const std::vector<std::string_view> words = split(plain, ' ');
  for (size_t i = 3; i + 1 < words.size(); i += 2) flags[words[i]].emplace_back(words[i + 1]);
  for (std::string& pick : flags["--pick"]) pick = '"' + replaced(pick, "=", "\":\"") + '"';
  for (std::string& value : flags["--set"]) value = '"' + replaced(value, "=", "\":");
  return fmt::format(R"("seed": "{}", "dialect": {}, "pick": {{{}}}, "values": {{{}}})",
                     joined(flags["--seed"], ""),
                     flags["--dialect"].empty() ? "null" : '"' + flags["--dialect"][0] + '"',
                     joined(flags["--pick"], ","), joined(flags["--set"], ","));
}

Answer rewrite(const std::string& map) { return Project().add("map.dmm", map).run(); }

bool same_cells(const Map& a, const Map& b) {
  bool same = a.grid.size() == b.grid.size();
  a.grid.box().for_each([&](Coord at) { same = same && a.tile_at(at) == b.tile_at(at); });
  return same;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = text.find(from); at != nowhere; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<std::string> as_editors_save(const std::string& text) {
  const std::string crlf = replaced(text, "\n", "\r\n");
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : crlf) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  return {crlf,
          "\xEF\xBB\xBF" + text,
          "\xEF\xBB\xBF" + crlf,
          replaced(text, "\n", "\r"),
          replaced(text, "\n", " \t\n"),
          std::string(trim_end(text)),
          text + "\n\n",
          little,
          big};
}

std::string png_with(const std::string& description, uint32_t width, uint32_t height) {
  const auto number = [](size_t value) {
    std::string bytes;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(value >> shift);
    return bytes;
  };
  const auto chunk = [&](const char* name, const std::string& data) {
    return number(data.size()) + name + data + number(0);
  };
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", number(width) + number(height) + "12345") +
         chunk("tEXt", std::string("Description\0", 12) + description) + chunk("IEND", "");
}

std::string file_text(const std::string& path) {
  const std::optional<Buffer> bytes = DiskFiles().read(path);
  return bytes ? std::string(bytes->view()) : "";
}

}  // namespace mapgraft::test
