// The input is a config, and after a line of "---", a rules file, and after another, options.
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_config(const std::string& input) {
  static const std::string map =
      draw({".........", ".........", "..i......", ".........", "i...j....", ".........",
            ".........", ".........", "........."},
           {{'i', "/obj/i"}, {'j', "/obj/j{dir = 8}"}});
  static const std::string pool = draw({" j.. ", "x y z"}, {{'x', loose("/obj/x{name = \"a\"}")},
                                                            {'y', "/obj/x{singleton_id = 1}"},
                                                            {'z', "/obj/x{weight = 0}"},
                                                            {'j', "/obj/j"}});
  const std::string parted = replaced(input, "\n---\n", "\x01");
  const std::vector<std::string_view> parts = split(parted, '\x01');
  Project project({{"map.dmm", map},
                   {"pool.dmm", pool},
                   {"a.zone", "definition: [[IO, IO], [IO, IO]]"},
                   {"map.jsonc", std::string(parts[0])}});
  if (parts.size() > 1) project.add("mapgraft.jsonc", std::string(parts[1]));
  if (parts.size() > 2) return require_sound(project.run(std::string(parts[2])));
  require_replayable(project, project.run());
}

const FuzzTarget config_target("config", fuzz_config);

}  // namespace mapgraft::test
