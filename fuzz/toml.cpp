// The input is the TOML file of a modular map. What follows a form feed in it is a module.
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_toml(const std::string& input) {
  const size_t cut = std::min(input.find('\f'), input.size());
  const Legend legend = {{'a', R"(/obj/modular_map_root/m{key = "a"})"},
                         {'b', R"(/obj/modular_map_root/m{key = "b"})"},
                         {'c', "/obj/modular_map_connector"}};
  const Project project(
      {{"map.dmm", draw({"...", ".a.", "..."}, legend)},
       {"one.dmm", draw({"cb"}, legend)},
       {"two.dmm", cut < input.size() ? input.substr(cut + 1) : draw({"c"}, legend)},
       {"strings/modular_maps/m.toml", input.substr(0, cut)}});
  require_replayable(project, project.run(R"("seed": 1, "modules": true)"));
}

const FuzzTarget toml_target("toml", fuzz_toml);

}  // namespace mapgraft::test
