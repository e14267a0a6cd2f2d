// The input is a map, and after a form feed, its config. `cut` edits the text of both.
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_cut(const std::string& input) {
  const size_t cut = std::min(input.find('\f'), input.size());
  Project project({{"map.dmm", input.substr(0, cut)}});
  if (cut < input.size()) project.add("map.jsonc", input.substr(cut + 1));
  const Answer answer = project.cut(R"("id": "room", "box": [1, 1, 1, 2])");
  require_sound(answer);
  if (!answer.ok) return;
  const Answer added = project.cut(R"("id": "room", "add": true)");
  require_sound(added);
  require(added.ok, "what cut wrote can be read, and added to");
}

const FuzzTarget cut_target("cut", fuzz_cut);

}  // namespace mapgraft::test
