// The input steers a generator of well-formed projects, and then the commands that edit one.
#include "fuzz.hpp"
#include "support/random_project.hpp"

namespace mapgraft::test {
namespace {

// `choice` is one of a roll's, and has a site.
Answer edit_somehow(Project& project, const Json& choice, const Below& below) {
  const std::string id = (choice / "op").text;
  const int x = std::stoi((choice / "site" / 0).text), y = std::stoi((choice / "site" / 1).text);
  const int west = x - below(2), south = y - below(2), east = x + below(3), north = y + below(3);
  const std::string box = fmt::format(R"("box": [{}, {}, {}, {}])", west, south, east, north);
  constexpr std::array cuts = {R"("variants": 2)", R"("contents": true)", R"("split": true)",
                               R"("add": true)", R"("add_site": true)"};
  switch (below(4)) {
    case 0: return project.resize(fmt::format(R"("id": "{}", {})", id, box));
    case 1: return project.bake(fmt::format(R"("{}": "{}")", id, (choice / "variant").text));
    case 2: return project.sync(replaced(project.read("map.dmm"), "/turf/floor", "/turf/old"));
    default: {
      const char* how = cuts.at(static_cast<size_t>(below(static_cast<int>(cuts.size()))));
      return project.cut(
          fmt::format(R"("id": "{}", {}, {})", below(2) == 0 ? id : "new", box, how));
    }
  }
}

}  // namespace

void fuzz_edit_project(const std::string& input) {
  const Below below = below_from(input);
  Project project = random_project(below, Scope::countable);
  const Answer first = project.run();
  std::vector<Json> choices = first.ok ? (first.report / "choices").items : std::vector<Json>();
  std::erase_if(choices, [](const Json& it) { return it.find("file") == nullptr; });
  if (choices.empty()) return;
  for (int edits = below(3); edits >= 0; --edits) {
    const std::string before = contents_of(project);
    const Json& choice = choices[static_cast<size_t>(below(static_cast<int>(choices.size())))];
    const Answer answer = edit_somehow(project, choice, below);
    require_sound(answer);
    require(answer.ok || contents_of(project) == before, "an edit that fails changes no file");
    const Answer rolled = project.run();
    require_replayable(project, rolled);
    require(!rolled.error_json.starts_with(R"({"code":"syntax")"), "what was written can be read");
  }
}

const FuzzTarget edit_project_target("edit_project", fuzz_edit_project);

}  // namespace mapgraft::test
