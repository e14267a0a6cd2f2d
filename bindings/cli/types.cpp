// mapgraft types
#include "io.hpp"
#include "library.hpp"
#include "options.hpp"
#include "outputs.hpp"

namespace cli {

int types(const Arguments& arguments) {
  const std::string options = to_text({{"root", or_null(arguments.root)},
                                       {"rules", or_null(arguments.rules)},
                                       {"defines", defines_of(arguments.defines)},
                                       {"second_thread", true}});
  const Owned<mapgraft_codebase> codebase =
      own(mapgraft_codebase_open(nullptr, arguments.path.empty() ? "." : arguments.path.c_str(),
                                 options.c_str()),
          mapgraft_codebase_free);
  Result result(arguments.write ? mapgraft_codebase_types_file(codebase.get())
                                : mapgraft_codebase_table(
                                      codebase.get(), to_text({{"vars", arguments.vars}}).c_str()));
  for (const std::string& warning : result.warnings()) say(warning);
  if (!arguments.write) {
    print(result.text());
    return success;
  }
  const std::string dme = result.report().at("dme");
  const std::string target =
      arguments.write->empty()
          ? utf8_of((path_of(dme).parent_path() / "mapgraft.types.json").lexically_normal())
          : *arguments.write;
  // `types --write game.dme` is an easy slip, and must not cost the .dme.
  if (extension_of(target) == ".dme")
    throw Failure(target + " is not overwritten or made: name the .dme before --write", wrong_call);
  const bool is_usual_name = path_of(target).filename() == "mapgraft.types.json";
  is_usual_name ? require_not_source(target, "a types file", ".json")
                : require_same_kind(target, "a types file", "types");
  write_output(target, result.text(), {dme, arguments.rules},
               arguments.write->empty() ? Naming::by_command : Naming::by_user);
  if (target != "-") print(printable(dme + " -> " + target) + "\n");
  return success;
}

}  // namespace cli
