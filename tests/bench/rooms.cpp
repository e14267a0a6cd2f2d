#include "rooms.hpp"

#include <cstring>
#include <iomanip>
#include <sstream>

#include "library.hpp"

namespace bench {
namespace {

std::string stem_of(const std::string& map) { return std::filesystem::path(map).stem().string(); }

// Against the limit of every file that the run reads.
void row_of_many_files(const std::string& name, const std::string& map,
                       const std::string& options) {
  std::vector<std::string> files;
  mapgraft_result* result = sound(CALL(run)(map.c_str(), options.c_str()));
  const std::string report = CALL(result_report)(result);
  CALL(result_free)(result);
  // The report has "files":{"NAME":"HASH",...}.
  std::istringstream names(
      report.substr(report.find(R"("files":{)") + std::strlen(R"("files":{)")));
  char sign = ',';
  for (std::string file, hash;
       sign == ',' && names >> std::quoted(file) >> sign >> std::quoted(hash) >> sign;) {
    files.push_back((std::filesystem::path(map).parent_path() / file).lexically_normal().string());
  }
  feature_row(name, run(map, options), fmt::format("the limit of its {} files", files.size()), [&] {
    for (const std::string& file : files) limit_of(file);
  });
}

// On one thread, and with one reading of the code.
void prove_all(const std::vector<std::string>& maps) {
  mapgraft_cache* cache = CALL(cache_new)();
  for (const std::string& map : maps) {
    mapgraft_result* result = sound(CALL(check_with)(cache, nullptr, map.c_str(), nullptr));
    const std::string text = CALL(result_text)(result, nullptr);
    CALL(result_free)(result);
    if (text.find("proved: no roll fails") == std::string::npos)
      throw std::runtime_error(fmt::format("{} is not proved:\n{}", map, text));
  }
  CALL(cache_free)(cache);
}

}  // namespace

void modules_row(const std::string& map, const std::string& types) {
  if (read_file(map).find("/obj/modular_map_root") == std::string::npos) return;
  row_of_many_files(stem_of(map) + (types.empty() ? " with modules" : " with modules and types"),
                    map, fmt::format(R"({{"seed": 1, "modules": true, "types": "{}"}})", types));
}

void game_rooms_rows(const Inputs& inputs, const std::vector<std::string>& maps,
                     const std::string& types, const Work& read_codebase) {
  std::vector<std::string> with_rooms;
  for (const std::string& map : maps) {
    const std::string config = inputs.write("imported.jsonc", "[]");
    // In a child, since what a codebase leaves in the heap would make the rows warm.
    run_in_child([&] {
      const std::string options = fmt::format(R"({{"config": "{}"}})", config);
      CALL(result_free)(CALL(import)(nullptr, map.c_str(), options.c_str()));
    });
    if (read_file(config) == "[]") continue;
    with_rooms.push_back(map);
    row_of_many_files(
        stem_of(map) + ", imported", map,
        fmt::format(R"({{"seed": 1, "config": "{}", "types": "{}"}})", config, types));
  }
  if (with_rooms.empty()) return;
  const Work check = [&] { prove_all(with_rooms); };
  const double peak = peak_memory(check) / mebibyte;
  feature_row(fmt::format("check {} with the game's rooms",
                          with_rooms.size() == 1 ? stem_of(with_rooms[0])
                                                 : fmt::format("{} maps", with_rooms.size())),
              check, fmt::format("reading the codebase, in {:.1f} MiB", peak), read_codebase);
}

}  // namespace bench
