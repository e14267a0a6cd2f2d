// The input is a line from a server's log, after its "mapgraft: ".
#include "base/json_writer.hpp"
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_log_line(const std::string& input) {
  static const Project project =
      Project({{"map.dmm", draw({"ii"}, {{'i', "/obj/i"}})},
               {"pool.dmm", pool_of({"name = \"a b\"", "singleton_id = 1"})}})
          .config(insertion(R"("id": "room", "rotate": true)") + R"(, {"type": "RandomOrientation"},
              {"type": "Replace", "path": "/obj/i", "with": [null, "/obj/j"], "chance": 50})");
  const auto replayed = [&](const std::string& line) {
    return project.run(R"("log": true, "replay": )" + JsonWriter().value(line).take());
  };
  require_sound(Answer(mapgraft_logged_map(("mapgraft: " + input).c_str())));
  const Answer answer = replayed("mapgraft: " + input);
  require_sound(answer);
  if (!answer.ok) return;
  require(replayed((answer.report / "log").text).text == answer.text,
          "a roll's own line repeats it");
}

const FuzzTarget log_line_target("log_line", fuzz_log_line);

}  // namespace mapgraft::test
