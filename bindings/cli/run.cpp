// mapgraft run
#include <fmt/format.h>

#include "io.hpp"
#include "library.hpp"
#include "many_maps.hpp"
#include "options.hpp"
#include "outputs.hpp"

namespace cli {
namespace {

std::string describe_choice(const Json& choice) {
  const auto text = [&](const char* key) { return choice.value(key, std::string()); };
  std::string line = "  " + text("op");
  if (choice.contains("site")) {
    const auto [x, y, z] = choice.at("site").get<std::array<int, 3>>();
    line += fmt::format("@{},{},{}", x, y, z);
  }
  if (text("skipped") == "failed") return line + ": none, since it failed";
  if (!text("skipped").empty()) return fmt::format("{}: none, by {}", line, text("skipped"));
  if (choice.contains("chosen")) return fmt::format("{}: {}", line, text("chosen"));
  line += text("file").empty() ? fmt::format(": {}", text("type"))
                               : fmt::format(": {} from {}", text("variant"), text("file"));
  if (choice.value("mirror", false)) line += ", mirrored";
  if (choice.contains("angle"))
    line += fmt::format(", turned by {}", choice.at("angle").get<int>());
  return line;
}

// What the run of one map has to print. It is kept until the maps before it have printed theirs.
struct MapOutput {
  std::string out;
  std::vector<std::string> messages;
  int status = success;
};

void run_one(const Arguments& arguments, const std::string& options, const std::string& map,
             MapOutput& output) {
  Result result(mapgraft_attempt(map.c_str(), options.c_str()));
  const Failure failure = last_failure();
  output.messages = result.warnings();
  std::vector<std::string> inputs = result.inputs(map);
  inputs.insert(inputs.end(),
                {arguments.replay, arguments.config, arguments.rules, arguments.types});
  const std::string target =
      arguments.output.empty() ? with_extension(map, ".mapmanipout.dmm") : arguments.output;
  const Naming naming = arguments.output.empty() ? Naming::by_command : Naming::by_user;
  if (!result.has_text()) {
    if (!arguments.report.empty()) write_output(arguments.report, result.report_text(), inputs);
    throw Failure(failure);
  }
  if (arguments.report.empty()) {
    write_output(target, result.text(), inputs, naming);
  } else {
    Outputs outputs(inputs);
    outputs.add(arguments.report, result.report_text());
    outputs.add(target, result.text(), naming);
    outputs.save();
  }

  if (arguments.quiet) return;
  const std::string seed = result.report().at("seed");
  if (target == "-" || arguments.report == "-") {
    if (!arguments.seed && arguments.report.empty()) {
      output.messages.push_back(fmt::format("seed {}", seed));
    }
    return;
  }
  output.out = printable(fmt::format("{} -> {}, seed {}", map, target, seed)) + "\n";
  const Json& choices = result.report().at("choices");
  if (choices.empty())
    output.out += "  nothing to roll: no config, or no site. A game's own rooms need --modules\n";
  for (const Json& choice : choices) output.out += printable(describe_choice(choice)) + "\n";
}

}  // namespace

int run(const Arguments& given) {
  const Arguments arguments = with_log_line_applied(given);
  if (!arguments.cover.empty()) return cover(arguments);
  const Expansion expansion = maps_to_roll(arguments);
  const std::vector<std::string>& maps = expansion.files;
  if (maps.size() > 1 && !(arguments.output.empty() && arguments.report.empty())) {
    throw Failure(fmt::format("-o and --report take one map, and there are {}", maps.size()),
                  wrong_call);
  }
  require_not_source(arguments.report, "a report");
  require_not_source(arguments.output, "a map", ".dmm");
  if (!arguments.output.empty() && !arguments.report.empty() &&
      is_same_file(arguments.output, arguments.report)) {
    throw Failure("the map and the report cannot go to the same place", wrong_call);
  }
  const Json options = run_options(arguments);
  to_text(options);  // a wrong call is told once, and not for each map
  int status = success;
  const auto work = [&](const std::string& map) {
    MapOutput output;
    try {
      run_one(arguments, expansion.options_for(map, options), map, output);
    } catch (const Failure& failure) {
      output.messages.emplace_back(failure.what());
      output.status = failure.status;
    }
    return output;
  };
  for_each_in_order(arguments, maps, work, [&](const MapOutput& output) {
    for (const std::string& message : output.messages) say(message);
    print(output.out);
    status = std::max(status, output.status);
  });
  return status;
}

}  // namespace cli
