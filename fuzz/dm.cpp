// The input is a .dme. What follows a form feed in it is a second file, a.dm.
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_dm(const std::string& input) {
  const size_t cut = std::min(input.find('\f'), input.size());
  const Project project(
      {{"game.dme", input.substr(0, cut)},
       {"a.dm", input.substr(std::min(cut + 1, input.size()))},
       {"map.dmm", draw({"a"}, {{'a', "/obj/a{icon_state = \"b\"; c = /obj/d}"}})}});
  mapgraft_codebase* codebase = mapgraft_codebase_open(project.files(), "game.dme", nullptr);
  if (codebase == nullptr) return;
  const Answer table(mapgraft_codebase_table(codebase, R"({"vars": ["name", "a", "dir"]})"));
  const Answer types(mapgraft_codebase_types_file(codebase));
  mapgraft_codebase_free(codebase);
  require_sound(table);
  require(types.ok, "a codebase that opens has a types file");
  require(
      !table.ok || std::ranges::count(table.text, '\t') == 4 * std::ranges::count(table.text, '\n'),
      "each row has five columns");

  Project turning = project;
  turning.add("mapgraft.types.json", types.text).config(R"({"type": "RandomOrientation"})");
  require(turning.run().ok, "a types file that was just written opens");
  const Answer checked = turning.check();
  require_sound(checked);
  require(!contains(checked.found(), "types-stale"), "and agrees with its code");
}

const FuzzTarget dm_target("dm", fuzz_dm);

}  // namespace mapgraft::test
