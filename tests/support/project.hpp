// A mapper's files in memory, used through the C API as a host would.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "map/map.hpp"
#include "mapgraft.h"

namespace mapgraft::test {

using Legend = std::map<char, std::string>;

// A classic map, north first. A row that is "" starts the next z level. Atoms with no turf get
// /turf/floor, and with no area /area/hall. "." is bare floor, and " " is noop.
std::string draw(const std::vector<std::string>& rows, const Legend& legend = {});

// Atoms on a noop turf and area.
std::string loose(const std::string& atoms);

// A row of 1x1 variants of /obj/x. Each has these marker vars, and /obj/vN, from 1.
std::string pool_of(const std::vector<std::string>& marker_vars);

// A SubmapExtractInsert from pool.dmm at /obj/i, 1x1 and repeating, with `keys` in place of those.
std::string insertion(const std::string& keys = "");

Json parse(const std::string& text);
const Json& operator/(const Json& object, const char* key);
const Json& operator/(const Json& list, int index);
std::string dump(const Json& json);

// What a call gave. It frees the result.
struct Answer {
  explicit Answer(mapgraft_result* result);

  bool ok;
  std::string error;
  std::string error_json;
  std::string text;
  std::string report_text;
  Json report;

  // One cell of the text's map, in classic form, and the whole of it.
  std::string cell(int x, int y, int z = 1) const;
  const Map& map() const;

  // One key of each choice or finding, with spaces between.
  std::string chosen(const char* key = "variant") const;
  std::string found(const char* key = "name") const;
  std::string warnings() const { return dump(report / "warnings"); }

 private:
  mutable std::shared_ptr<Map> map_;
};

class Project {
 public:
  struct File {
    const char* path;
    std::string bytes;
  };
  explicit Project(std::initializer_list<File> files = {});

  Project& add(const std::string& path, const std::string& bytes);
  Project& config(const std::string& operations) {
    return add("map.jsonc", "[\n" + operations + "\n]");
  }

  Answer run(const std::string& options = R"("seed": 1)", const char* map = "map.dmm") const;
  Answer roll(int seed) const { return run(fmt::format(R"("seed": {})", seed)); }
  Answer check(const std::string& options = "", const char* map = "map.dmm") const;
  Answer odds(const std::string& options = "") const;
  Answer cover(const std::string& options = "") const;

  // These change the files that the calls see, which `read` gives, and not `texts`.
  Answer init(const std::string& options = "");
  Answer cut(const std::string& options);
  Answer sync(const std::string& old_map, const std::string& options = "");
  Answer sync(const Project& old, const char* path, const std::string& options = "");
  Answer resize(const std::string& options);
  Answer bake(const std::string& picks);
  Answer import_rooms(const char* map);
  std::string read(const char* path) const;  // "" if there is no such file

  const mapgraft_files* files() const { return files_.get(); }

  std::map<std::string, std::string> texts;

 private:
  std::shared_ptr<mapgraft_files> files_;
};

// All that the project's files hold now, and any more that are named.
inline std::string contents_of(const Project& project, const std::vector<const char*>& more = {}) {
  std::string all;
  for (const auto& [name, text] : project.texts) all += project.read(name.c_str());
  for (const char* name : more) all += project.read(name);
  return all;
}

// A printed command's flags, as options. No value in it may have a blank or a quote.
std::string options_of(const std::string& command);

// The result of a map with no config.
Answer rewrite(const std::string& map);

// Whether two maps hold the same text on every cell.
bool same_cells(const Map& a, const Map& b);

std::string replaced(std::string text, const std::string& from, const std::string& to);

// The same file as Windows and other editors save it.
std::vector<std::string> as_editors_save(const std::string& text);

// A PNG with no pixels, and with this text as its description.
std::string png_with(const std::string& description, uint32_t width = 32, uint32_t height = 32);

// "" if there is no such file.
std::string file_text(const std::string& path);

}  // namespace mapgraft::test
