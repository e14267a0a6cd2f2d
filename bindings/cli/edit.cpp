// mapgraft init, cut, sync, resize, bake and import
#include <fmt/format.h>

#include "git.hpp"
#include "interrupts.hpp"
#include "io.hpp"
#include "library.hpp"
#include "options.hpp"
#include "screen.hpp"

namespace cli {
namespace {

// `call` is one of the library's functions that change files.
template <class Call>
int edit(const Arguments& arguments, const std::string& path, const Json& own_options, Call call) {
  Json options = run_options(arguments);
  options.update(own_options);
  options["dry_run"] = arguments.dry_run;
  Result result = [&] {
    const ProgressDisplay progress(arguments, path);
    const SaveInProgress saving;
    return Result(call(nullptr, path.c_str(), to_text(options).c_str()));
  }();
  for (const std::string& warning : result.warnings()) say(warning);
  print(result.text());
  return success;
}

}  // namespace

int init(const Arguments& arguments) {
  return edit(arguments, arguments.path.empty() ? "." : arguments.path,
              {{"workflow", arguments.workflow}}, mapgraft_init);
}

int cut(const Arguments& arguments) {
  return edit(arguments, arguments.path,
              {{"id", arguments.id},
               {"box", arguments.box.empty() && arguments.add ? Json() : box_of(arguments)},
               {"z", or_null(arguments.z)},
               {"variants", or_null(arguments.variants)},
               {"name", or_null(arguments.name)},
               {"file", or_null(arguments.file)},
               {"contents", arguments.contents},
               {"split", arguments.split},
               {"add", arguments.add},
               {"add_site", arguments.add_site}},
              mapgraft_cut);
}

int sync(const Arguments& arguments) {
  const std::string path = arguments.path.empty() ? "." : arguments.path;
  const OlderCheckout older = checkout_at(arguments.base, {path});
  for (const auto& [name, why] : older.left_out)
    say(fmt::format("warning: {}: edits there are not seen, since {}", printable(name), why));
  return edit(arguments, path, Json::object(),
              [&](mapgraft_files* files, const char* now, const char* options) {
                return mapgraft_sync(older.files.get(), now, files, now, options);
              });
}

int resize(const Arguments& arguments) {
  return edit(arguments, arguments.path,
              {{"id", arguments.id}, {"box", box_of(arguments)}, {"z", or_null(arguments.z)}},
              mapgraft_resize);
}

int bake(const Arguments& arguments) {
  return edit(arguments, arguments.path, Json::object(), mapgraft_bake);
}

int import_rooms(const Arguments& arguments) {
  return edit(arguments, arguments.path, Json::object(), mapgraft_import);
}

}  // namespace cli
