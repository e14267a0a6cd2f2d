#include "inputs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <regex>
#include <sstream>
#include <stdexcept>

#include "measure.hpp"

namespace bench {
namespace {

const std::string marker = "/obj/effect/map_effect/marker/mapmanip/submap/";
const std::string ground = "/turf/simulated/floor/plating,\n/area/station/maintenance/fore";
const std::string noop = "/turf/template_noop,\n/area/template_noop";

std::string swapped(const std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  size_t copied = 0;
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, copied)) {
    result.append(text, copied, at - copied).append(to);
    copied = at + from.size();
  }
  return result.append(text, copied);
}

std::string station_tile(int n) {
  std::string tile = fmt::format(
      "/obj/effect/turf_decal/tile/neutral/style{}{{\n\tdir = {}\n\t}},\n", n % 53, 1 << n % 4);
  if (n % 2 == 0) {
    tile += fmt::format("/obj/structure/cable{{\n\ticon_state = \"{}-8\"\n\t}},\n", n / 2 % 3);
  }
  if (n % 3 == 0) {
    tile += "/obj/machinery/atmospherics/pipe/simple/hidden/supply{\n\tdir = 4\n\t},\n";
  }
  if (n % 5 == 0) {
    tile += fmt::format(
        "/obj/machinery/door/airlock/glass{{\n\tname = \"Room {}\";\n\treq_access = "
        "list(1,2)\n\t}},\n",
        n);
  }
  return tile + fmt::format(
                    "/obj/item/supplies/kind{},\n/turf/simulated/floor/plasteel,\n/area/station/"
                    "department/room{}",
                    n % 997, n / 997);
}

std::string insert(const std::string& name, const std::string& file, int side) {
  return fmt::format(
      R"({{"type": "SubmapExtractInsert", "submap_size_x": {2}, "submap_size_y": {2}, "submap_size_z": 1, "submaps_dmm": "{1}",)"
      R"( "marker_extract": "{3}extract", "marker_insert": "{3}insert/{0}", "submaps_can_repeat": true}})",
      name, file, side, marker);
}

std::string pool(int variants, int side) {
  return make_map(
      variants * side, side, 40,
      [](int n) {
        return n == 0   ? marker + "extract,\n" + noop
               : n < 20 ? station_tile(n)
                        : fmt::format("/obj/item/loot{},\n{}", n, noop);
      },
      [&](int x, int y) { return x % side == 0 && y == 0 ? 0 : 1 + (x * 7 + y * 3) % 39; });
}

}  // namespace

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string make_map(int width, int height, int tiles, const std::function<std::string(int)>& tile,
                     const std::function<int(int, int)>& cell) {
  const auto key = [](int n) {
    const char* letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return std::string{letters[n / 2704], letters[n / 52 % 52], letters[n % 52]};
  };
  std::string text =
      "//MAP CONVERTED BY dmm2tgm.py THIS HEADER COMMENT PREVENTS RECONVERSION, DO NOT REMOVE\n";
  for (int n = 0; n < tiles; ++n) text += fmt::format("\"{}\" = (\n{})\n", key(n), tile(n));
  for (int x = 0; x < width; ++x) {
    text += fmt::format("{}({},1,1) = {{\"\n", x == 0 ? "\n" : "", x + 1);
    for (int y = height - 1; y >= 0; --y) text += key(cell(x, y)) + "\n";
    text += "\"}\n";
  }
  return text;
}

std::string as_classic(std::string tgm) {
  for (const auto& [from, to] :
       {std::pair("{\n\t", "{"), {";\n\t", "; "}, {"\n\t}", "}"}, {",\n/", ",/"}, {"(\n/", "(/"}}) {
    tgm = swapped(tgm, from, to);
  }
  return tgm;
}

std::string with_crlf(const std::string& text) { return swapped(text, "\n", "\r\n"); }

Inputs::Inputs()
    : folder_(std::filesystem::temp_directory_path() / fmt::format("mapgraft-bench-{}", getpid())) {
  std::filesystem::create_directories(folder_ / "stations");
}

Inputs::~Inputs() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Inputs::write(const std::string& name, const std::string& text) const {
  std::string path = folder_ / "stations" / name;
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

std::string Inputs::station(const std::string& name, int side, int tiles, int sites) const {
  write("five.dmm", pool(5, 5));
  if (sites > 0) write(name + ".jsonc", "[" + insert("room", "five.dmm", 5) + "]");
  const int across = (side - 6) / 6;
  return write(name + ".dmm", make_map(
                                  side, side, tiles,
                                  [](int n) {
                                    return n == 0   ? "/turf/space,\n/area/space"
                                           : n == 1 ? marker + "insert/room,\n" + ground
                                                    : station_tile(n);
                                  },
                                  [&](int x, int y) {
                                    if (x % 6 == 0 && y % 6 == 0 && x / 6 < across &&
                                        y / 6 * across + x / 6 < sites) {
                                      return 1;
                                    }
                                    return x > side * 2 / 3 ? 0 : 2 + (x * side + y) % (tiles - 2);
                                  }));
}

std::string Inputs::nested_station(const std::string& name, int sites, int variants) const {
  // Each variant is a room with a site of the next pool somewhere inside.
  const std::vector<std::pair<std::string, int>> pools = {{"wing", 9}, {"room", 5}, {"corner", 2}};
  for (size_t depth = 0; depth < pools.size(); ++depth) {
    const bool is_last = depth + 1 == pools.size();
    const int side = pools[depth].second;
    const int room = is_last ? 1 : side - pools[depth + 1].second;
    const std::string file = fmt::format("{}_{}", name, pools[depth].first);
    const auto tile = [&](int n) {
      if (n == 0) return fmt::format("{}extract,\n{}", marker, noop);
      if (n > 1 || is_last) return station_tile(n);
      return fmt::format("{}insert/{},\n{}", marker, pools[depth + 1].first, ground);
    };
    write(file + ".dmm", make_map(variants * side, side, 40, tile, [&](int x, int y) {
            const int number = x / side;
            if (x % side == 0 && y == 0) return 0;
            return x % side == 1 + number % room && y == number / room % room
                       ? 1
                       : 2 + (x * 7 + y * 3) % 38;
          }));
    const std::string config = "[" + insert(pools[depth].first, file + ".dmm", side) + "]";
    write(depth == 0 ? name + ".jsonc" : fmt::format("{}_{}.jsonc", name, pools[depth - 1].first),
          is_last ? config : swapped(config, "true}", R"(true, "nested": true})"));
  }
  constexpr int side = 255;
  constexpr int across = 23;
  const auto tile = [](int n) {
    return n == 0   ? "/turf/space,\n/area/space"
           : n == 1 ? marker + "insert/wing,\n" + ground
                    : station_tile(n);
  };
  std::string text;
  for (int z = 0; z < 3; ++z) {
    const std::string level = make_map(side, side, 11'000, tile, [&](int x, int y) {
      const bool is_corner = x % 11 == 0 && y % 11 == 0 && x / 11 < across && y / 11 < across;
      if (is_corner && (y / 11 * across + x / 11) * 3 + z < sites) return 1;
      return x > side - 3 ? 0 : 2 + (x * side + y + z) % 10'998;
    });
    text += z == 0 ? level
                   : swapped(level.substr(level.find("\n(1,1,1)")),
                             ",1,1) = ", fmt::format(",1,{}) = ", z + 1));
  }
  return write(name + ".dmm", text);
}

std::string Inputs::maze() const {
  for (const int side : {3, 9, 15}) write(fmt::format("pool{}.dmm", side), pool(5, side));
  write(
      "maze.jsonc",
      fmt::format(
          R"([{{"type": "MazegenHauberk", "allowed_area": "/area/maze", "default_floor": "/turf/floor", "winding_percent": 20, "extra_connector_chance": 20,
      "hallway_horizontal_marker": "{0}h", "hallway_vertical_marker": "{0}v", "hallway_node_marker": "{0}n", "room_configs": [
      {{"marker": "{0}small", "width": 3, "height": 3, "min": 30, "max": 40}}, {{"marker": "{0}large", "width": 5, "height": 5, "min": 15, "max": 20}}]}}, {1}, {2}, {3}, {4}, {5}])",
          marker + "insert/", insert("small", "pool9.dmm", 9), insert("large", "pool15.dmm", 15),
          insert("h", "pool9.dmm", 9), insert("v", "pool9.dmm", 9), insert("n", "pool3.dmm", 3)));
  return write("maze.dmm", make_map(
                               255, 255, 1, [](int) { return "/turf/rock,\n/area/maze"; },
                               [](int, int) { return 0; }));
}

std::string Inputs::singletons(bool is_solvable) const {
  const auto write_pool = [&](const std::string& name, const char* kind, int count,
                              int singletons) {
    const auto variant = [&](int n) {
      return marker + "extract" +
             (n < singletons ? fmt::format("{{\n\tsingleton_id = {}\n\t}}", n) : "") + ",\n" +
             ground;
    };
    write(name, make_map(count, 1, count, variant, [](int x, int) { return x; }));
    return insert(kind, name, 1);
  };
  const std::string name = is_solvable ? "singletons" : "too-few-singletons";
  const int vaults = is_solvable ? 25 : 41;
  const int prizes = std::min(vaults, 40);
  write(name + ".jsonc", "[" + write_pool("rooms.dmm", "room", 41, 40) + "," +
                             write_pool(name + "-vaults.dmm", "vault", prizes, prizes) + "]");
  return write(
      name + ".dmm",
      make_map(
          65, 1, 2,
          [](int n) { return marker + (n == 0 ? "insert/room,\n" : "insert/vault,\n") + ground; },
          [&](int x, int) { return x < vaults ? 1 : 0; }));
}

std::string Inputs::edited_copy(const std::string& map) const {
  std::string text = read_file(map);
  constexpr std::string_view opening = "\" = (\n";
  const size_t last = text.rfind(opening);
  if (last == std::string::npos) throw std::runtime_error(map + " is not TGM");
  return write("edited-" + std::filesystem::path(map).filename().string(),
               text.insert(last + opening.size(), "/obj/item/pen,\n"));
}

std::string Inputs::checkout_with_gutted_room(const std::string& game,
                                              const std::string& map) const {
  const std::filesystem::path top = folder_ / "checkout";
  std::filesystem::remove_all(top);
  run_program({"cp", "-RL", game, top});
  std::filesystem::remove_all(top / ".git");
  run_program({"git", "-C", top, "init", "-q"});
  run_program({"git", "-C", top, "add", "-A"});
  run_program({"git", "-C", top, "-c", "user.name=bench", "-c", "user.email=bench@example.invalid",
               "-c", "gc.auto=0", "commit", "-qm", "the game"});

  // The room is the area of the file's last APC.
  const std::string text = read_file(map);
  const size_t apc = text.rfind("/power/apc");
  if (apc == std::string::npos) throw std::runtime_error(map + " has no APC");
  const size_t area = text.find("\n/area", apc);
  const std::string last_line = text.substr(area, text.find(')', area) + 1 - area);
  const std::regex fittings(
      R"(\n/obj/[\w/]*(cable|disposalpipe|light|button)(/[\w/]*)?(\{[^}]*\})?,)");
  std::string gutted;
  size_t copied = 0;
  for (size_t end = text.find(last_line); end != std::string::npos;
       end = text.find(last_line, end + 1)) {
    const size_t start = text.rfind("\" = (\n", end);
    gutted += text.substr(copied, start - copied) +
              std::regex_replace(text.substr(start, end - start), fittings, "");
    copied = end;
  }
  std::ofstream(top / std::filesystem::relative(map, game), std::ios::binary)
      << gutted << text.substr(copied);
  // Git reads a file again if it is as new as the index.
  run_program({"sleep", "1"});
  run_program({"git", "-C", top, "status", "--short"});
  return top;
}

std::string Inputs::modular_map(int roots) const {
  const std::string name = fmt::format("modular_{}", roots);
  std::filesystem::create_directory(folder_ / "stations" / name);
  const auto module_tile = [](int n) {
    return n == 0 ? "/obj/modular_map_connector,\n" + noop : station_tile(n);
  };
  const std::string module = make_map(3, 3, 9, module_tile, [](int x, int y) { return x + 3 * y; });
  std::string lists = "directory = \"\"\n";
  for (int root = 0; root < roots; ++root) {
    lists += fmt::format(
        "[rooms.k{0}]\nmodules = [\"{1}/{0}a.dmm\", \"{1}/{0}b.dmm\", \"{1}/{0}c.dmm\"]\n", root,
        name);
    for (const char letter : {'a', 'b', 'c'})
      write(fmt::format("{}/{}{}.dmm", name, root, letter), module);
  }
  write(name + ".toml", lists);
  const auto tile = [&](int n) {
    if (n == roots) return ground;
    return fmt::format(
        "/obj/modular_map_root{{\n\tconfig_file = \"{}.toml\";\n\tkey = \"k{}\"\n\t}},\n{}", name,
        n, ground);
  };
  return write(name + ".dmm", make_map(roots * 3, 3, roots + 1, tile, [&](int x, int y) {
                 return x % 3 == 0 && y == 0 ? x / 3 : roots;
               }));
}

std::string Inputs::misspelt_pool(int files) const {
  const std::string name = fmt::format("case_{}", files);
  const auto one_cell = [](const std::string& tile) {
    return make_map(
        1, 1, 1, [&](int) { return tile; }, [](int, int) { return 0; });
  };
  std::filesystem::create_directory(folder_ / "stations" / name);
  std::string names;
  for (int n = 0; n < files; ++n) {
    write(fmt::format("{}/Room{}.dmm", name, n), one_cell(station_tile(n)));
    names += fmt::format(R"("{}/room{}.dmm",)", name, n);
  }
  write(name + ".jsonc",
        fmt::format(
            R"([{{"type": "SubmapExtractInsert", "submaps_dmm": [{}], "marker_insert": "{}one"}}])",
            names, marker));
  return write(name + ".dmm", one_cell(marker + "one,\n" + ground));
}

std::string Inputs::codebase(int types) const {
  std::string dme = "#define COST(n) ((n) * 2 + 1)\n/obj/item\n\tvar/cost = 0\n";
  for (int file = 0; file < types / 100; ++file) {
    std::string code;
    for (int type = 0; type < 100; ++type) {
      code += fmt::format(
          "/obj/item/set{0}/kind{1}\n\tname = \"kind {1}\"\n\tcost = COST({1})\n\tvar/uses{1} = "
          "3\n\n"
          "/obj/item/set{0}/kind{1}/proc/use(mob/user)\n\tif(uses{1}-- > 0)\n\t\tuser << \"You use "
          "[src].\"\n\n",
          file, type);
    }
    write(fmt::format("set{}.dm", file), code);
    dme += fmt::format("#include \"set{}.dm\"\n", file);
  }
  return write(fmt::format("types{}.dme", types), dme);
}

std::string Inputs::stretched(const std::string& way, int amount) const {
  const std::string name = fmt::format("{}-{}", way, amount);
  if (way == "cells") return station(name, amount == 1 ? 255 : 806, 100, 3);
  if (way == "tiles") return station(name, 450, 10'000 * amount, 3);
  if (way == "sites") return station(name, 255, 100, 150 * amount);
  std::string tile = marker + "insert/one,\n";
  if (way == "draws") {
    write(name + "-pool.dmm", pool(6000 * amount, 1));
    write(name + ".jsonc",
          "[" + swapped(insert("one", name + "-pool.dmm", 1), "true", "false") + "]");
    return write(name + ".dmm", make_map(
                                    60 * amount, 100, 1, [&](int) { return tile + ground; },
                                    [](int, int) { return 0; }));
  }
  for (int i = 0; way == "atoms" && i < 2000 * amount; ++i) {
    tile += fmt::format("/obj/item/thing{}{{\n\tdir = 4\n\t}},\n", i);
  }
  write(name + "-pool.dmm", pool(way == "variants" ? 1000 * amount : 5, 1));
  std::string config = insert("one", name + "-pool.dmm", 1);
  if (way == "atoms") config += R"(, {"type": "RandomOrientation", "angles": [90]})";
  if (way == "appends") {
    config = fmt::format(R"({{"type": "RepeatManipulations", "times": {}, "what": [{}]}})",
                         1000 * amount, config);
  }
  for (int i = 1; way == "operations" && i < 100 * amount; ++i) {
    config += "," + insert("one", name + "-pool.dmm", 1);
  }
  write(name + ".jsonc", "[" + config + "]");
  return write(name + ".dmm", make_map(
                                  20, 20, 2, [&](int n) { return (n == 0 ? tile : "") + ground; },
                                  [](int x, int y) { return x + y == 0 ? 0 : 1; }));
}

}  // namespace bench
