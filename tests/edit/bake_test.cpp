#include "support/edited.hpp"
#include "support/random_project.hpp"

namespace mapgraft::test {

TEST_CASE("A bake of any project gives the picked roll, or else changes no file", "[edit]") {
  int baked = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Project project = random_project(below_by(dice), Scope::countable);
    // With ids, the other operations keep their dice.
    std::string config = project.read("map.jsonc");
    for (size_t at = 0, number = 0; (at = config.find("\n{", at)) != nowhere; at += 2)
      config.insert(at + 2, fmt::format(R"("id": "op{}", )", ++number));
    project.add("map.jsonc", config);
    const Answer first = project.run();
    const std::vector<Json>& choices = (first.report / "choices").items;
    if (!first.ok || choices.empty()) continue;
    const Json& choice = choices[dice.index(choices.size())];
    if (choice.find("file") == nullptr) continue;
    const std::string turn =
        choice.find("angle") == nullptr
            ? ""
            : "+" + (choice / "angle").text + ((choice / "mirror").text == "true" ? "+mirror" : "");
    const std::string pick =
        fmt::format(R"("{}": "{}{}")", (choice / "op").text, (choice / "variant").text, turn);
    std::vector<Answer> picked;
    for (int roll = 100; roll < 105; ++roll)
      picked.push_back(project.run(fmt::format(R"("seed": {}, "pick": {{{}}})", roll, pick)));
    const std::string files = contents_of(project);
    const Answer answer = project.bake(pick);
    REQUIRE_THAT(answer.error_json, !has("\"internal\""));
    if (!answer.ok) {
      REQUIRE(contents_of(project) == files);
      continue;
    }
    ++baked;
    for (int roll = 100; roll < 105; ++roll) {
      const Answer& old = picked[static_cast<size_t>(roll - 100)];
      if (old.ok) REQUIRE(cells_of(project.roll(roll).map()) == cells_of(old.map()));
    }
  }
  CHECK(baked > 50);
}

TEST_CASE("A bake removes the markers, and the operations that have no site left", "[edit]") {
  const Legend legend = {{'i', "/obj/i"},
                         {'a', R"(/obj/x{name = "a"},/obj/a)"},
                         {'b', R"(/obj/x{name = "b"},/obj/j)"}};
  const std::string outer = insertion(R"("id": "outer")");
  const std::string inner =
      insertion(R"("id": "inner", "submaps_dmm": "inner.dmm", "marker_insert": "/obj/j")");
  Project project({{"map.dmm", "// mine\n" + draw({"i.i"}, legend)},
                   {"pool.dmm", draw({"ab"}, legend)},
                   {"inner.dmm", pool_of({"", ""})}});
  project.config("// one\n" + outer + ", // two\n" + inner);

  SECTION("a variant with no inner site") {
    CHECK_THAT(project.bake(R"("outer": "a")").text,
               has(R"(removed "outer", "inner")") && has("kept pool.dmm"));
    CHECK(project.read("map.jsonc") == "[\n// one\n // two\n]");
    CHECK(project.run().cell(3, 1) == "/obj/a,/turf/floor,/area/hall");
    CHECK_THAT(project.read("map.dmm"), has("// mine") && !has("/obj/i"));
  }
  SECTION("one that brings a site") {
    REQUIRE(project.bake(R"("outer": "b")").ok);
    CHECK(project.run().chosen("op") == "inner inner");
  }
  SECTION("both at once") {
    REQUIRE(project.bake(R"("outer": "b", "inner": 2)").ok);
    CHECK(project.run().cell(1, 1) == "/obj/v2,/turf/floor,/area/hall");
  }
  SECTION("one site of two") {
    REQUIRE(project.bake(R"("outer@3,1,1": "none")").ok);
    CHECK(project.read("map.jsonc") == project.texts.at("map.jsonc"));
    CHECK(project.run(R"("pick": {"outer": "a"})").cell(3, 1) == "/turf/floor,/area/hall");
  }
  SECTION("what cannot be baked") {
    CHECK_THAT(project.bake(R"("inner": 1)").error, has("pick that variant too"));
    CHECK_THAT(project.bake(R"("outer": "c")").error, has("there is no variant"));
    CHECK_THAT(project.bake(R"("outre": "a")").error, has("did you mean"));
    CHECK_THAT(project.bake(R"("outer": "a+90")").error, has("90"));
    CHECK_THAT(project.bake("").error, has("one or more picks"));
  }
  CHECK(project.check().found().empty());
}

TEST_CASE("A bake is refused if a later choice depends on its tag", "[edit]") {
  Project project(
      {{"map.dmm", draw({"i."}, {{'i', "/obj/i"}})}, {"pool.dmm", pool_of({R"(name = "a")"})}});
  project.config(
      insertion(R"("id": "room", "variants": {"a": {"tags": "t"}})") +
      R"(, {"type": "Fill", "from": [2, 1], "to": [2, 1], "with": "/obj/pen", "when": "@t"})");
  CHECK_THAT(project.bake(R"("room": "a")").error, has("the cell (2,1,1) differs"));
}

TEST_CASE("A bake removes the helpers of a removed operation, and no others", "[edit]") {
  const Legend legend = {
      {'i', "/obj/i,/obj/theirs"}, {'h', "/obj/mine,/obj/j"}, {'x', loose("/obj/x,/obj/mine")}};
  Project project({{"map.dmm", draw({"ih"}, legend)},
                   {"pool.dmm", draw({"x"}, legend)},
                   {"inner.dmm", draw({"x"}, {{'x', loose("/obj/x,/obj/mine")}})},
                   {"plain.dmm", draw({"x"}, {{'x', loose("/obj/x")}})}});
  const auto bake_beside = [&](const std::string& file) {
    project.config(insertion(R"("id": "room", "remove_markers": ["/obj/mine"])") + "," +
                   insertion(fmt::format(R"("id": "b", "submaps_dmm": "{}", )", file) +
                             R"("marker_insert": "/obj/j", "remove_markers": ["/obj/theirs"])"));
    return project.bake(R"("room": 1)").error;
  };
  CHECK_THAT(bake_beside("inner.dmm"), has("the cell (2,1,1) differs"));
  REQUIRE(bake_beside("plain.dmm").empty());
  CHECK_THAT(joined(cells_of(rewrite(project.read("map.dmm")).map()), " "),
             has("/obj/theirs") && !has("/obj/mine"));
}

}  // namespace mapgraft::test
