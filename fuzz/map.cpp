#include "fuzz.hpp"
#include "map/dmm/reader.hpp"
#include "map/dmm/writer.hpp"
#include "map/turn/turner.hpp"

namespace mapgraft::test {

void fuzz_map(const std::string& input) {
  Warnings warnings;
  const auto outcome = [&](const Scanner& scanner) {
    try {
      return std::string(
          write_tgm(read_dmm(Source("map", input), warnings, Lines::keep, scanner), warnings)
              .view());
    } catch (const Error& error) {
      require(error.where.line > 0 && error.code != ErrorCode::internal, "an error has its line");
      return error.text();
    }
  };
  const std::string text = outcome(portable_scanner);
  for (const Scanner* scanner : usable_scanners()) {
    require(outcome(*scanner) == text, "every scanner agrees with the portable one");
  }
  if (!text.starts_with("//MAP")) return;

  const Map map = read_dmm(Source("map", input), warnings);
  const Answer again = rewrite(text);
  require(again.text == text && same_cells(again.map(), map),
          "writing and reading again gives the same map");
  const TypeRules rules;
  const auto result =
      turn_map(map, Turn::numbered(input.size()), {rules, {}, {}, has_cable_states(map, rules)});
  if (std::holds_alternative<TurnObstacle>(result)) return;
  const Map& turned = std::get<Map>(result);
  require(same_cells(rewrite(std::string(write_tgm(turned, warnings).view())).map(), turned),
          "a turned map reads back as itself");
}

const FuzzTarget map_target("map", fuzz_map);

}  // namespace mapgraft::test
