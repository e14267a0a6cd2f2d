// The input is a map, and after a form feed, its config. The commands edit the text of both.
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_edit(const std::string& input) {
  const size_t cut = std::min(input.find('\f'), input.size());
  Project project({{"map.dmm", input.substr(0, cut)}});
  if (cut < input.size()) project.add("map.jsonc", input.substr(cut + 1));
  const Answer answer = project.cut(R"("id": "room", "box": [1, 1, 1, 2])");
  require_sound(answer);
  if (!answer.ok) return;
  const Answer added = project.cut(R"("id": "room", "add": true)");
  require_sound(added);
  require(added.ok, "what cut wrote can be read, and added to");
  require_sound(project.sync(draw({"t", "t"}, {{'t', "/obj/table"}})));
  require_sound(project.resize(R"("id": "room", "box": [1, 1, 2, 2])"));
  require_sound(project.bake(R"("room": "variant2")"));
}

const FuzzTarget edit_target("edit", fuzz_edit);

}  // namespace mapgraft::test
