// mapgraft cut
#include <fmt/format.h>

#include "interrupts.hpp"
#include "io.hpp"
#include "library.hpp"
#include "options.hpp"

namespace cli {

int cut(const Arguments& arguments) {
  Json options = run_options(arguments);
  options.update({{"id", arguments.id},
                  {"box", arguments.box.empty() && arguments.add ? Json() : box_of(arguments)},
                  {"z", or_null(arguments.z)},
                  {"variants", or_null(arguments.variants)},
                  {"name", or_null(arguments.name)},
                  {"file", or_null(arguments.file)},
                  {"contents", arguments.contents},
                  {"add", arguments.add},
                  {"dry_run", arguments.dry_run}});
  const SaveInProgress saving;
  Result result(mapgraft_cut(nullptr, arguments.path.c_str(), to_text(options).c_str()));
  for (const std::string& warning : result.warnings()) say(warning);
  print(result.text());
  return success;
}

}  // namespace cli
