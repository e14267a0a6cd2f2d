#include "support/random_project.hpp"

namespace mapgraft::test {
namespace {

class Generator {
 public:
  Generator(const Below& below, Scope scope)
      : below_(below), everything_(scope == Scope::everything) {}

  Project project() {
    Project project;
    const int side = everything_ && one_in(3) ? 16 : 4;
    project.add("map.dmm", map(side + below_(2), side + below_(2), false));
    for (int file = 0; file < 3; ++file) {
      project.add(fmt::format("p{}.dmm", file), map(4, 3, true));
      // A config names only later files, so that few of them nest each other.
      if (file < 2 && one_in(3)) {
        project.add(fmt::format("p{}.jsonc", file),
                    "[" + operations(1 + below_(2), file + 1, 1) + "]");
      }
    }
    project.add("room.zone", "definition: [[IO, IO], [N, N], [IO, IO]]");
    project.add("dot.dmm", draw({"i"}, {{'i', loose("/obj/insert/a")}}));
    add_modules(project);
    if (!one_in(6))
      project.add("mapgraft.jsonc", R"({"dialect": ")" + any({"paradise", "aurora"}) + "\"}");
    return project.config(operations(1 + below_(3), 0, 0));
  }

 private:
  bool one_in(int count) { return below_(count) == 0; }
  std::string any(const std::vector<std::string>& options) {
    return options[static_cast<size_t>(below_(static_cast<int>(options.size())))];
  }

  void add_modules(Project& project) {
    const Legend legend = {
        {'c', loose("/obj/modular_map_connector")},
        {'b',
         R"(/obj/modular_map_connector,/obj/modular_map_root/m{config_file = "m.toml"; key = "b"})"},
        {'h', loose("/obj/chair")},
        {'i', "/obj/insert/a"}};
    project.add("m0.dmm", draw({any({"b", "bh", "hb"})}, legend));
    project.add("m1.dmm", draw({any({"c", "ch", "ci"})}, legend));
    project.add("m2.dmm", draw({any({"h", " ", "."}), "c"}, legend));
    project.add(
        "m.toml",
        "rooms.a.modules = ['m0.dmm', 'm1.dmm', 'm0.dmm']\nrooms.b.modules = ['m1.dmm', 'm2.dmm']");
  }

  std::string map(int width, int height, bool is_pool) {
    std::vector<std::string> rows(static_cast<size_t>(height),
                                  std::string(static_cast<size_t>(width), is_pool ? ' ' : '.'));
    Legend legend;
    // Mostly away from the north and east edges, where a box would run off.
    const auto put = [&](char key, const std::string& atoms, int x) {
      const auto y = static_cast<size_t>(one_in(12) ? 0 : 1 + below_(height - 1));
      rows[y][static_cast<size_t>(x)] = key;
      legend[key] = is_pool && !one_in(3) ? loose(atoms) : atoms;
    };
    const auto column = [&] { return below_(one_in(12) ? width : width - 1); };
    const auto site = [&] { return "/obj/insert/" + any({"a", "a", "b{dir = 10}", "b"}); };
    for (char key = 'a'; key < 'd'; ++key) {
      put(key,
          any({"/obj/structure/cable{icon_state = \"1-4\"}", "/obj/chair{dir = 4; pixel_x = 3}",
               "/turf/wall", "/obj/machinery/door/airlock/maintenance"}),
          column());
    }
    for (char key = 'i', end = static_cast<char>(key + below_(3) + (is_pool ? 0 : 1)); key < end;
         ++key) {
      put(key, site(), column());
    }
    if (one_in(2))
      put('r', R"(/obj/modular_map_root/m{config_file = "m.toml"; key = "a"})", column());
    for (int i = 0, count = is_pool ? 1 + below_(3) : 0; i < count; ++i) {
      std::string marker = fmt::format(
          "/obj/x{{name = \"v{}\"; {}}}", i,
          any({"", "", "", "singleton_id = 1", "singleton_id = 2", "weight = 0", "weight = 3"}));
      if (one_in(5)) marker += "," + site();
      put(static_cast<char>('p' + i), marker, i);
    }
    const std::string text = draw(rows, legend);
    return is_pool && one_in(12)
               ? replaced(text, "/obj/chair{dir = 4; pixel_x = 3},/turf/template_noop",
                          "/obj/chair")
               : text;
  }

  std::string common() {
    std::string keys = any({"", "", "", "", "", R"(, "chance": 50)"});
    if (one_in(6)) {
      keys += fmt::format(R"(, "when": "{}")",
                          everything_ ? any({"@n > 3", "10 / @n > 1", "1d2 = 1", "@tag"})
                                      : any({"@tag", "not @tag", "false"}));
    }
    return keys;
  }

  std::string insert(int first_file) {
    std::string keys =
        fmt::format(R"("submaps_dmm": "p{}.dmm")", first_file + below_(3 - first_file));
    keys += R"(, "marker_insert": "/obj/insert/)" + any({"a", "a", "b"}) + '"';
    keys += R"(, "submaps_can_repeat": )" + any({"true", "true", "false"});
    keys += any({"", R"(, "submap_size_x": 2)", R"(, "submap_size_x": 2, "submap_size_y": 2)"});
    keys +=
        any({"", "", "", R"(, "rotate": [0, 180])", R"(, "mirror": "x")", R"(, "nested": true)"});
    keys += any({"", "", "", R"(, "variants": {"v0": {"tags": ["tag"]}})",
                 R"(, "variants": {"v0": {"when": "@tag"}})"});
    keys += any({"", "", "", "", R"(, "shuffle_sites": true)"});
    keys += any({"", "", "", "", R"(, "map_objects": "keep")", R"(, "map_objects": "drop")"});
    keys += any(
        {"", "", "", "", "", R"(, "site_vars": {"dir": null})", R"(, "marker_anchor": "/obj/x")"});
    if (everything_) keys += any({"", R"(, "remove_markers": ["/obj/chair"])"});
    if (everything_)
      keys += any({"", "", R"(, "keep": "wiring")", R"(, "drop_box": [2, 1, 2, 2])"});
    return insertion(keys + common());
  }

  std::string operations(int count, int first_file, int depth) {
    std::vector<std::string> texts(static_cast<size_t>(count));
    for (std::string& text : texts) text = operation(first_file, depth);
    return joined(texts, ",\n");
  }

  std::string choice_or_stock(int first_file, int depth) {
    const auto set = [&] {
      return R"("Set", "values": {"tag": )" + any({"true", "true", "false", "null", "2"}) + "}";
    };
    if (one_in(3)) {
      return R"("SubmapExtractInsert", "marker_insert": "/obj/insert/a", "variants": {"dot": {"file": "dot.dmm", "weight": 4}, "gap": {"file": null}}, )" +
             any({R"("stock": 1)", R"("stock": 1, "site_order": "columns")", R"("falloff": 50)",
                  R"("stock": 2, "falloff": 75, "sites": [[2, 2], [1, 2], [1, 1], [3, 1]])"});
    }
    if (depth > 1 || one_in(4)) return set();
    std::string text = R"("Choose", "count": )" + any({"1", "1", "2"});
    text += R"(, "from": [{"type": )" + set();
    text += R"(, "weight": )" + any({"0", "1", "3"}) + "},\n";
    text += operation(first_file, depth + 1) + ",\n";
    return text + insert(first_file) + "]";
  }

  std::string operation(int first_file, int depth) {
    std::string text;
    if (one_in(5)) return R"({"type": )" + choice_or_stock(first_file, depth) + common() + "}";
    switch (below_(everything_ ? 16 : 10)) {
      case 0:
        if (depth > 1) return insert(first_file);
        text = fmt::format(R"("RepeatManipulations", "times": 2, "what": [{}])",
                           operation(first_file, depth + 1));
        break;
      case 6: text = R"("ModularMaps")"; break;
      case 7:
        text = fmt::format(R"("Place", "submaps_dmm": "dot.dmm", "at": [{}, 1])", 1 + below_(2));
        break;
      case 8: text = R"("Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/insert/b")"; break;
      case 9: text = R"("RandomOrientation")"; break;
      case 10:
        text = fmt::format(R"("Place", "submaps_dmm": "p2.dmm", "rotate": true, "at": [{}, 1])",
                           1 + below_(2));
        break;
      case 11:
        text =
            R"("Replace", "path": "/obj", "subtypes": true, "with": [null, "/obj/insert/a", {"atom": "/obj/pen{a = 1}", "weight": 5}])";
        break;
      case 12:
        text = any({R"("Fill")", R"("Room")"}) + R"(, "from": [1, 1], "to": [3, 2], "with": )" +
               any({R"("/turf/wall")", R"("/obj/insert/b")"});
        break;
      case 13:
        text = fmt::format(
            R"("MazegenHauberk", "allowed_area": "/area/hall", "default_floor": "/turf/maze", "winding_percent": 50, "extra_connector_chance": 50,
          "hallway_horizontal_marker": "/obj/h", "hallway_vertical_marker": "/obj/v", "hallway_node_marker": "/obj/n",
          "room_configs": [{{"marker": "/obj/insert/a", "width": 1, "height": 1, "min": {}, "max": 3}}])",
            below_(3));
        break;
      case 14:
        text =
            R"("BoardLayout", "boards": "room.zone", "rooms": 2, "from": [1, 1], "to": [12, 12], "legend": {"N": "/turf/n"}, "markers": {"room": "/obj/insert/b"})";
        break;
      default: return insert(first_file);
    }
    return R"({"type": )" + text + common() + "}";
  }

  const Below& below_;
  bool everything_;
};

}  // namespace

Project random_project(const Below& below, Scope scope) {
  return Generator(below, scope).project();
}

std::string random_facing_map(const Below& below) {
  const Legend legend = {
      {'a', "/obj/chair{dir = 4; pixel_x = 3; pixel_y = -0.5},/turf/floor{dir = 2}"},
      {'b', "/obj/light/directional/northeast{pixel_y = 8},/turf/floor{dir = 9}"},
      {'c', "/obj/structure/cable{d1 = 1; d2 = 8; icon_state = \"1-8\"},/turf/floor{dir = 1}"},
      {'d', "/obj/machinery/door/window/eastleft,/obj/pipe{dir = NORTHWEST},/turf/floor{dir = 8}"},
      {'e',
       "/obj/structure/disposalpipe/segment/corner{dir = 1},/obj/odd{dir = 1; out_dir = "
       "3},/turf/template_noop,/area/x{dir = 4}"}};
  std::vector<std::string> rows(static_cast<size_t>(1 + below(6)),
                                std::string(static_cast<size_t>(1 + below(6)), 'a'));
  for (std::string& row : rows) {
    for (char& cell : row) cell = static_cast<char>('a' + below(5));
  }
  return draw(rows, legend);
}

}  // namespace mapgraft::test
