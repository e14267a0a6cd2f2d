// The input is a baseline. What follows a form feed in it is a rules file, and after another, the
// atoms of a variant that is put among cables, pipes, doors and space.
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_baseline(const std::string& input) {
  const std::vector<std::string_view> parts = split(input, '\f');
  const Legend legend = {{'i', "/obj/i,/obj/structure/cable,/obj/effect/spawner/window"},
                         {'c', "/obj/structure/cable,/obj/machinery/atmospherics/pipe/simple"},
                         {'d', "/obj/machinery/door/airlock,/obj/machinery/power/apc"},
                         {'s', "/turf/space"},
                         {'x', "/obj/x" + std::string(parts.size() > 2 ? parts[2] : "")}};
  Project project({{"map.dmm", draw({".s.", "cic", ".d."}, legend)},
                   {"pool.dmm", draw({"x"}, legend)},
                   {"known.json", std::string(parts[0])},
                   {"mapgraft.jsonc", std::string(parts.size() > 1 ? parts[1] : "{}")}});
  project.config(insertion());
  require_sound(project.check(R"("baseline": "known.json")"));

  const Answer today = project.check(R"("new_baseline": "known.json")");
  require(today.ok, "what is wrong with the files is a finding");
  const Answer again = project.add("known.json", dump(today.report / "baseline"))
                           .check(R"("baseline": "known.json")");
  require(
      again.ok && (again.report / "warnings").text == "0" && (again.report / "errors").text == "0",
      "a baseline hides all that it was written from");
}

const FuzzTarget baseline_target("baseline", fuzz_baseline);

}  // namespace mapgraft::test
