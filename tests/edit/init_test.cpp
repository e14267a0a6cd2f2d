#include "support/edited.hpp"

namespace mapgraft::test {
namespace {

const std::vector<const char*> made_by_init = {"mapgraft.jsonc", "mapgraft.types.json",
                                               "mapgraft.baseline.json"};

Project old_game(const std::string& signs = "/turf/simulated\n/datum/species/kidan\n") {
  return Project({{"game.dme", signs + "/turf/floor\n/area/hall\n"},
                  {"maps/old.dmm", draw({"a."}, {{'a', "/obj/gone"}})},
                  {"maps/torn \"1\".dmm", "\"a\" = (/turf/floor{,/area/hall)\n"}});
}

Answer bare_check(const Project& project) {
  return project.check(R"("all": true, "modules": true, "baseline": true)", ".");
}

}  // namespace

TEST_CASE("After init a check passes, and fails on a new mistake", "[edit]") {
  Project project = old_game();
  CHECK(bare_check(project).found() == "unknown-type syntax");
  CHECK_THAT(project.init(R"("dry_run": true)").text, has("would write mapgraft.jsonc"));
  CHECK(project.read("mapgraft.jsonc").empty());

  REQUIRE(project.init().error.empty());
  const Json rules = parse(project.read("mapgraft.jsonc"));
  CHECK((rules / "family").text == "paradise");
  CHECK((rules / "dialect").text == "paradise");
  CHECK((rules / "exclude" / 0 / "map").text == "maps/torn \"1\".dmm");
  CHECK_THAT((rules / "exclude" / 0 / "reason").text, has("line 1: this brace"));
  CHECK(bare_check(project).found().empty());
  project.add("maps/old.dmm", draw({"ab"}, {{'a', "/obj/gone"}, {'b', "/obj/typo"}}));
  CHECK(bare_check(project).found() == "unknown-type");
}

TEST_CASE("Init overwrites nothing", "[edit]") {
  Project project = old_game();
  project.add("mapgraft.jsonc", "{} // mine");
  CHECK_THAT(project.init().warnings(), has("list those maps under"));
  const std::string files = contents_of(project, made_by_init);
  CHECK(project.read("mapgraft.jsonc") == "{} // mine");
  CHECK((project.init(R"("workflow": true)").report / "files").items.size() == 1);
  CHECK_THAT(project.read(".github/workflows/mapgraft.yml"), has("check --strict"));
  CHECK(contents_of(project, made_by_init) == files);
}

TEST_CASE("Init names a dialect only where it is known", "[edit]") {
  const auto dialect_of = [](const std::string& code) {
    return dump(old_game(code).init().report / "dialect");
  };
  CHECK(dialect_of("") == "null");
  CHECK(dialect_of("/zone\n/datum/controller/subsystem/atlas\n") == "\"aurora\"");
  CHECK(dialect_of("#define MAPGRAFT_DIALECT \"aurora\"\n") == "\"aurora\"");
  CHECK_THAT(Project({{"map.dmm", draw({"."})}}).init().error, has("there is no .dme"));
}

}  // namespace mapgraft::test
