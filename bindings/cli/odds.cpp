// mapgraft odds
#include "io.hpp"
#include "library.hpp"
#include "options.hpp"

namespace cli {

int odds(const Arguments& arguments) {
  Json options = run_options(arguments);
  options["count"] = arguments.counts;
  options["rolls"] = or_null(arguments.rolls);
  options["format"] = or_null(arguments.format);
  Result result(mapgraft_odds(nullptr, arguments.path.c_str(), to_text(options).c_str()));
  result.read_report_without("variants");
  for (const std::string& warning : result.warnings()) say(warning);
  print(result.text());
  return success;
}

}  // namespace cli
