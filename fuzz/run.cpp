// The input steers a generator of well-formed projects, so nearly every run gets past the readers.
#include "fuzz.hpp"
#include "support/random_project.hpp"

namespace mapgraft::test {

void fuzz_run(const std::string& input) {
  const Below below = below_from(input);
  const int seed = below(256);
  const int mode = below(16);
  const Project project = random_project(below, Scope::everything);
  const std::string setting = fmt::format(R"("dialect": "{}", "values": {{"n": {}}})",
                                          seed % 2 == 0 ? "aurora" : "paradise", seed % 5);
  const Answer answer = project.run(fmt::format(R"("seed": {}, {})", seed, setting));
  require_replayable(project, answer);
  if (mode == 0) {
    const Answer verdict = project.check(setting);
    require_sound(verdict);
    const bool proved_safe = (verdict.report / "faults").text == "0" &&
                             (verdict.report / "checked" / 0 / "basis").text == "proved";
    require(answer.ok || !proved_safe, "no roll fails once check has proved so");
  } else if (mode == 2) {
    constexpr std::array<const char*, 4> forms = {
        nullptr, R"({"format": "svg"})", R"({"format": "png", "scale": 2})",
        R"({"format": "svg", "site": 1, "variants": true, "check": false})"};
    require_sound(Answer(mapgraft_preview(project.files(), "map.dmm",
                                          forms.at(static_cast<size_t>(seed) % forms.size()))));
  } else if (mode == 3) {
    require_sound(Answer(mapgraft_tags_from_map(project.files(), "map.dmm", R"({"seed": 1})")));
  } else if (mode == 4) {
    require_sound(
        Answer(mapgraft_odds(project.files(), "map.dmm", R"({"rolls": 3, "count": "/obj"})")));
  }
}

const FuzzTarget run_target("run", fuzz_run);

}  // namespace mapgraft::test
