#include "scaling.hpp"

#include "library.hpp"

namespace bench {
namespace {

// `work` gives the work for an input of 1 or 10 times the size.
void growth_row(const char* name, const std::function<Work(int)>& work) {
  const std::vector<Work> works = {work(1), work(10)};
  const std::vector<double> times = time_together(works);
  fmt::print("{:<28}{:>10.3f}{:>10.3f}{:>9.2f}{:>10.2f}{:>10.2f}\n", name, times[0], times[1],
             times[1] / times[0], peak_memory(works[0]) / mebibyte,
             peak_memory(works[1]) / mebibyte);
}

}  // namespace

void print_scaling(const Inputs& inputs) {
  fmt::print("\n{:<28}{:>10}{:>10}{:>9}{:>10}{:>10}\n", "at ten times the", "ms", "ms at 10",
             "growth", "MiB", "MiB at 10");
  for (const char* way :
       {"cells", "tiles", "atoms", "sites", "variants", "draws", "operations", "appends"})
    growth_row(way, [&](int amount) { return run(inputs.stretched(way, amount)); });

  growth_row("roots of modules", [&](int amount) {
    return run(inputs.modular_map(100 * amount), R"({"seed": 1, "modules": true})");
  });
  growth_row("files in the wrong case",
             [&](int amount) { return run(inputs.misspelt_pool(100 * amount)); });
  growth_row("types in a codebase", [&](int amount) -> Work {
    return [dme = inputs.codebase(10'000 * amount)] {
      CALL(codebase_free)(sound(CALL(codebase_open)(nullptr, dme.c_str(), nullptr)));
    };
  });
  const auto station = [&](int amount) {
    return inputs.station(fmt::format("drawn-{}", amount), amount == 1 ? 80 : 253, 1000 * amount,
                          0);
  };
  growth_row("cells in a schematic PNG", [&](int amount) -> Work {
    return [map = station(amount)] {
      finish(CALL(preview)(nullptr, map.c_str(), R"({"format": "png", "dme": false})"));
    };
  });
  growth_row("cells and tiles in a diff", [&](int amount) {
    const std::string map = station(amount);
    return diff(map, inputs.edited_copy(map), R"({"dme": false, "pictures": false})");
  });
}

}  // namespace bench
