// The input is a types file. What follows a form feed in it is a rules file.
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_types(const std::string& input) {
  const size_t cut = std::min(input.find('\f'), input.size());
  const Legend legend = {
      {'a', "/obj/a{dir = 5; icon_state = \"b3\"; pixel_x = 4; c = 1; c_north = 2}"},
      {'b', "/obj/a/north,/obj/a/left,/obj/structure/cable,/obj/a{bound_width = 64}"}};
  Project project({{"map.dmm", draw({"...", "...", "..."})},
                   {"one.dmm", draw({"ab", ".."}, legend)},
                   {"mapgraft.types.json", input.substr(0, cut)},
                   {"mapgraft.jsonc", cut < input.size() ? input.substr(cut + 1) : "{}"}});
  project.config(
      R"({"type": "Place", "submaps_dmm": "one.dmm", "at": [1, 1], "rotate": true, "mirror": true})");
  for (const char* how : {"90", "180+mirror"}) {
    const Answer answer = project.run(fmt::format(R"("pick": {{"1": "one+{}"}})", how));
    require_sound(answer);
    require(!answer.ok || rewrite(answer.text).ok, "the turned map can be read");
  }
}

const FuzzTarget types_target("types", fuzz_types);

}  // namespace mapgraft::test
