// The benchmark. It loads the library as a host does, so one program serves any build of it.
#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <stdexcept>

#include "inputs.hpp"
#include "library.hpp"
#include "rooms.hpp"
#include "scaling.hpp"

namespace bench {
namespace {

constexpr const char* help = R"(usage: ./dev bench [--32] [OPTION...] [MAP...]

Times the cold call on each map beside the limit, and reports peak memory. With no map it
generates a station, and goes on to the features. A map that has /tg/'s roots is timed with its
modules too.

  --32             time the shipped 32-bit library
  --features       time the features too: turning, mazes, check, tags, levels, boards
                   (the first MAP, if any, is the station that they are held against)
  --scaling        show how time and memory grow at ten times the usual size
  --dme FILE       time the reading of this codebase beside `cat` on its .dm files, and a turn,
                   a picture, a diff and a `check --base` of each MAP. If the game loads rooms
                   into them, time an imported config and a check of all too
  --peer COMMAND   run COMMAND MAP too. If it prints a number last, that is its time in ms
  --dme-peer CMD   the same for CMD FILE, beside the reading of the codebase
  --command FILE   count the instructions of this `mapgraft run` on each MAP, with valgrind
  --library FILE   the library to load
)";

// 1.25 times the bytes read and written, 4 bytes a cell, and 256 KiB. Only the map counts as read.
double memory_allowance(const std::string& path) {
  mapgraft_map* map = sound(CALL(map_open)(nullptr, path.c_str()));
  int32_t size[3];
  CALL(map_size)(map, size);
  CALL(map_free)(map);
  const size_t written = finish(CALL(run)(path.c_str(), R"({"seed": 1})"));
  return 1.25 * static_cast<double>(std::filesystem::file_size(path) + written) +
         4.0 * size[0] * size[1] * size[2] + 256 * 1024;
}

PeerRun median_run_of(const std::string& peer, const std::string& path) {
  std::vector<PeerRun> runs(5);
  for (PeerRun& one : runs) one = run_peer(peer, path);
  std::ranges::sort(runs, {}, &PeerRun::milliseconds);
  return runs[runs.size() / 2];
}

void map_row(const std::string& path, const std::string& command, const std::string& peer) {
  std::vector<Work> works = {limit_work(path), run(path)};
  const std::vector<double> times = time_together(works);
  fmt::print("{:<28}{:>10.3f}{:>10.3f}{:>9.2f}{:>10.2f}{:>10.2f}",
             std::filesystem::path(path).filename().string(), times[0], times[1],
             times[1] / times[0], peak_memory(works[1]) / mebibyte,
             memory_allowance(path) / mebibyte);
  if (!command.empty())
    fmt::print("{:>10.1f}",
               count_instructions({command, "run", path, "--seed", "1", "-o", "-"}) / 1e6);
  if (!peer.empty()) {
    const PeerRun other = median_run_of(peer, path);
    fmt::print("{:>10.3f}{:>9.1f}{:>10.1f}", other.milliseconds, other.milliseconds / times[1],
               other.peak_bytes / mebibyte);
  }
  fmt::print("\n");
}

// As members of an object of options. Few whole stations turn exactly, so the rules vouch for all.
std::string quarter_turn(const Inputs& inputs) {
  return fmt::format(
      R"("config": "{}", "rules": "{}")",
      inputs.write("turn.jsonc", R"([{"type": "RandomOrientation", "angles": [90]}])"),
      inputs.write(
          "vouch.jsonc",
          R"({"types": {"/obj": {"exact": true}, "/mob": {"exact": true}, "/turf": {"exact": true}}})"));
}

void map_features(const Inputs& inputs, const std::string& station) {
  const std::string classic = inputs.write("classic.dmm", as_classic(read_file(station)));
  const std::string crlf = inputs.write("crlf.dmm", with_crlf(read_file(station)));
  const std::string turn = quarter_turn(inputs);
  const std::string twenty = inputs.station("twenty", 255, 11'000, 20);
  feature_row("the station, one line a tile", run(classic), "its limit", limit_work(classic));
  feature_row("the station, with CRLF", run(crlf), "its limit", limit_work(crlf));
  feature_row("turn the station", run(station, "{" + turn + "}"), "its limit", limit_work(station));
  std::string replaces;
  for (int n = 0; n < 20; ++n) {
    replaces += fmt::format(
        R"({{"type": "Replace", "path": "/obj/absent{}", "with": null, "subtypes": {}}},)", n,
        n % 2 == 0);
  }
  feature_row("20 Replaces that match nothing",
              run(station, fmt::format(R"({{"seed": 1, "config": "{}"}})",
                                       inputs.write("replaces.jsonc", "[" + replaces + "]"))),
              "its limit", limit_work(station));
  feature_row("a 255x255 maze, with insertions", run(inputs.maze()), "the station's limit",
              limit_work(station));
  feature_row(
      "check 20 sites of 5 variants",
      [&] { finish(CALL(check)(nullptr, twenty.c_str(), nullptr)); }, "one run", run(twenty));
  for (const bool is_solvable : {true, false}) {
    const std::string map = inputs.singletons(is_solvable);
    const char* kind = is_solvable ? "solvable" : "hopeless";
    const auto attempt = [&] {
      mapgraft_result* result = CALL(attempt)(map.c_str(), R"({"seed": 1})");
      CALL(result_free)(result);
    };
    feature_row(fmt::format("run 40 singletons, {}", kind), attempt, "the station's limit",
                limit_work(station));
    feature_row(
        fmt::format("check 40 singletons, {}", kind),
        [&] { finish(CALL(check)(nullptr, map.c_str(), nullptr)); }, "the station's limit",
        limit_work(station));
  }
}

void nested_checks(const Inputs& inputs) {
  const auto check = [](const std::string& map) {
    return [=] {
      mapgraft_result* result = sound(CALL(check)(nullptr, map.c_str(), nullptr));
      const std::string text = CALL(result_text)(result, nullptr);
      CALL(result_free)(result);
      if (text.find("proved: no roll fails") == std::string::npos)
        throw std::runtime_error("the nested station is not proved:\n" + text);
    };
  };
  const std::string hundred = inputs.nested_station("hundred", 100, 20);
  feature_row("prove 100 sites of 20, nested 3 deep", check(hundred), "one run", run(hundred));
  feature_row("prove 1,000 such sites", check(inputs.nested_station("thousand", 1000, 20)),
              "the proof of 100", check(hundred));
}

void other_features(const Inputs& inputs) {
  std::string rooms;
  for (int room = 0; room < 200 * 200; ++room) {
    rooms += fmt::format("[<x:{}>]{}", room, room % 200 == 199 ? "\n" : "-");
  }
  std::string copy = rooms;
  mapgraft_tags* tags = sound(CALL(tags_parse)(rooms.data(), rooms.size()));
  feature_row(
      "render 200x200 tagged rooms", [&] { finish(CALL(tags_render)(tags, "20100")); },
      "a memcpy of the source",
      [&] {
        std::memcpy(copy.data(), rooms.data(), rooms.size());
        asm volatile("" : : "r"(copy.data()) : "memory");
      });
  CALL(tags_free)(tags);
  std::string unclosed;
  while (unclosed.size() < 1'000'000) unclosed += "<x:1?";
  const auto parse = [&](size_t size) {
    return [&unclosed, size] { CALL(tags_free)(sound(CALL(tags_parse)(unclosed.data(), size))); };
  };
  feature_row("parse 1 MB of unclosed tags", parse(1'000'000), "a tenth of that", parse(100'000));

  std::string slices = "-LEVEL-\n";
  for (int row = 0; row < 32 * 32; ++row) {
    slices += (row < 32 ? std::string(32, '#') : "M" + std::string(30, ' ') + "M") +
              (row % 32 == 31 ? "\n-Z-\n" : "\n");
  }
  const std::string level = inputs.write("hall.lvl", slices);
  feature_row(
      "load and write a 3,000-cube level",
      [&] {
        mapgraft_level* open = sound(CALL(level_open)(nullptr, level.c_str()));
        finish(CALL(level_write)(open));
        CALL(level_free)(open);
      },
      "its limit", limit_work(level));

  const std::string board =
      inputs.write("hub.zone", "definition: [[N IO IO N] [IO N N IO] [IO N N IO] [N IO IO N]]");
  const auto layout = [&](int count) {
    return [options = fmt::format(R"({{"boards": "{}", "rooms": {}, "seed": 1}})", board, count)] {
      CALL(board_free)(sound(CALL(board_layout)(nullptr, options.c_str())));
    };
  };
  feature_row("lay out 100 boards", layout(100), "a layout of 10", layout(10));
}

// Each call reads the codebase anew. The box, in the map's middle, is a 10x10 site with its margin.
void picture_rows(const std::string& map, const std::string& dme,
                  const std::function<void(const std::string&, const Work&)>& row) {
  const auto draw = [&](const std::string& more) -> Work {
    return [options = fmt::format(R"({{"format": "png", "dme": "{}"{}}})", dme, more), &map] {
      finish(CALL(preview)(nullptr, map.c_str(), options.c_str()));
    };
  };
  std::array<int32_t, 3> size{};
  mapgraft_map* opened = sound(CALL(map_open)(nullptr, map.c_str()));
  CALL(map_size)(opened, size.data());
  CALL(map_free)(opened);
  const std::string name = std::filesystem::path(map).stem().string();
  row("draw " + name, draw(""));
  row("draw 14x14 cells of " + name,
      draw(fmt::format(R"(, "z": 1, "box": [{}, {}, {}, {}])", size[0] / 2 - 6, size[1] / 2 - 6,
                       size[0] / 2 + 7, size[1] / 2 + 7)));
}

void codebase_peer_row(const std::string& dme, const std::string& peer) {
  // In a child, so that each reading gets new pages, as the peer's does.
  const auto read_with = [&](const char* options) -> Work {
    return [&dme, options] {
      run_in_child([&] {
        CALL(codebase_free)(sound(CALL(codebase_open)(nullptr, dme.c_str(), options)));
      });
    };
  };
  const std::vector<double> ours =
      time_together({read_with(nullptr), read_with(R"({"second_thread": true})")});
  const PeerRun other = median_run_of(peer, dme);
  for (size_t i = 0; i < ours.size(); ++i) {
    fmt::print("{:<38}{:>10.3f}{:>9.2f} x our {:.0f} ms by the clock on {}, in {:.1f} MiB\n",
               "the peer reads the codebase", other.milliseconds, other.milliseconds / ours[i],
               ours[i], i == 0 ? "one thread" : "two threads", other.peak_bytes / mebibyte);
  }
}

void codebase_rows(const Inputs& inputs, const std::string& dme,
                   const std::vector<std::string>& maps, const std::string& command) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(
           std::filesystem::absolute(dme).parent_path())) {
    if (entry.path().extension() == ".dm") files.push_back(entry.path().string());
  }
  const auto open = [&] { return sound(CALL(codebase_open)(nullptr, dme.c_str(), nullptr)); };
  // In a child, since what a codebase leaves in the heap would make the rows below warm.
  const std::string types = inputs.write("bench.types.json", "");
  run_in_child([&] {
    inputs.write("bench.types.json",
                 CALL(result_text)(sound(CALL(codebase_types_file)(open())), nullptr));
  });
  fmt::print("\n");
  const std::string options = fmt::format(R"({{{}, "types": "{}"}})", quarter_turn(inputs), types);
  for (const std::string& map : maps) {
    feature_row(fmt::format("turn {} with its types", std::filesystem::path(map).stem().string()),
                run(map, options), "its limit", limit_work(map));
    modules_row(map, types);
  }
  const Work read = [&] { CALL(codebase_free)(open()); };
  game_rooms_rows(inputs, maps, types, read);
  const auto cat_row = [&](const std::string& name, const Work& work) {
    const std::vector<double> times = cpu_time_together({[&] { run_cat(files); }, work});
    fmt::print("{:<38}{:>10.3f}{:>9.2f} x the processor time of cat, in {:.1f} MiB\n", name,
               times[1], times[1] / times[0], peak_memory(work) / mebibyte);
  };
  cat_row("read the codebase", read);
  for (const std::string& map : maps) {
    picture_rows(map, dme, cat_row);
    if (read_file(map).find("\" = (\n") == std::string::npos) continue;
    const std::string diff_options = fmt::format(R"({{"dme": "{}"}})", dme);
    cat_row("diff one tile of " + std::filesystem::path(map).stem().string(),
            diff(map, inputs.edited_copy(map), diff_options));
    const std::string game = std::filesystem::absolute(dme).parent_path();
    if (command.empty() || read_file(map).find("/power/apc") == std::string::npos ||
        std::filesystem::relative(map, game).string().starts_with(".."))
      continue;
    const std::string top = inputs.checkout_with_gutted_room(game, map);
    run_program({"sh", "-c", R"("$0" check --base HEAD "$1" | grep -q 'this change')", command,
                 top});  // it must find the damage
    feature_row(
        "check --base, one room of " + std::filesystem::path(map).stem().string(),
        [&] {
          run_program({command, "check", "--base", "HEAD", top});
        },
        "reading the codebase", read);
  }
}

int start(const std::vector<std::string>& words) {
  std::vector<std::string> maps;
  std::string peer;
  std::string dme;
  std::string dme_peer;
  std::string command;
  const std::map<std::string, std::string*> values = {
      {"--peer", &peer}, {"--dme", &dme}, {"--dme-peer", &dme_peer}, {"--command", &command}};
  bool features = false;
  bool scales = false;
  double load_time = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--features" || words[i] == "--scaling") {
      (words[i] == "--features" ? features : scales) = true;
    } else if (const auto value = values.find(words[i]);
               value != values.end() && i + 1 < words.size()) {
      *value->second = words[++i];
    } else if (words[i] == "--library" && i + 1 < words.size()) {
      load_time = milliseconds_of([&] { library = dlopen(words[++i].c_str(), RTLD_NOW); });
      if (library == nullptr) throw std::runtime_error(dlerror());
    } else if (words[i].starts_with("-")) {
      fmt::print("{}", help);
      return words[i] == "--help" ? 0 : 2;
    } else {
      maps.push_back(words[i]);
    }
  }
  if (library == nullptr) throw std::runtime_error("--library is needed");

  keep_memory_cold();
  const Inputs inputs;
  features = features || (maps.empty() && dme.empty());
  if (maps.empty()) {
    maps = {inputs.station("station_3sub", 255, 11'000, 3),
            inputs.station("station", 255, 11'000, 0)};
  }
  fmt::print("mapgraft {}, {}-bit, {} scanner, loaded in {:.2f} ms; cold medians\n\n",
             CALL(version)(), sizeof(void*) * 8, CALL(scanner)(), load_time);
  fmt::print("{:<28}{:>10}{:>10}{:>9}{:>10}{:>10}{}{}\n", "map", "limit ms", "run ms", "x limit",
             "peak MiB", "allowed", command.empty() ? "" : "   M instr",
             peer.empty() ? "" : "   peer ms   x ours  peer MiB");
  for (const std::string& map : maps) map_row(map, command, peer);
  for (const std::string& map : maps) modules_row(map, "");
  if (features) {
    fmt::print("\n{:<38}{:>10}\n", "feature", "ms");
    map_features(inputs, maps[0]);
    nested_checks(inputs);
    other_features(inputs);
  }
  if (!dme.empty() && !dme_peer.empty()) codebase_peer_row(dme, dme_peer);
  if (!dme.empty()) codebase_rows(inputs, dme, maps, command);
  if (scales) print_scaling(inputs);
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::start({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
