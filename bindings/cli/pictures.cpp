// mapgraft preview, and mapgraft tags
#include "io.hpp"
#include "library.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "screen.hpp"

namespace cli {
namespace {

void write_picture(const Arguments& arguments, Result picture, const std::string& target) {
  for (const std::string& warning : picture.warnings()) say(warning);
  if (picture.report().contains("note")) say("note: " + picture.report().value("note", ""));
  std::vector<std::string> inputs = picture.inputs(arguments.path);
  inputs.push_back(arguments.replay);
  for (const Json& icon : picture.report().value("icons", Json::array())) inputs.push_back(icon);
  write_output(target, picture.text(), inputs,
               arguments.output.empty() ? Naming::by_command : Naming::by_user);
}

// The arguments with their one map, or the map of their log line, as `path`.
Arguments with_one_map(const Arguments& given) {
  Arguments arguments = with_log_line_applied(given);
  if (arguments.paths.size() != 1)
    throw Failure("this command draws one map at a time", wrong_call);
  arguments.path = arguments.paths[0];
  return arguments;
}

Owned<mapgraft_tags> read_tags(const std::string& path) {
  const std::string text = read_input(path);
  return own(mapgraft_tags_parse(text.data(), text.size()), mapgraft_tags_free);
}

}  // namespace

int preview(const Arguments& given) {
  const Arguments arguments = with_one_map(given);
  require_not_source(arguments.output, "a preview");
  const std::string extension = extension_of(arguments.output);
  if (extension == ".jpg" || extension == ".jpeg" || extension == ".pdf") {
    throw Failure(
        arguments.output + " is not overwritten or made: a preview is a .html, a .png or a .svg",
        wrong_call);
  }
  const std::string format = !arguments.format.empty()                     ? arguments.format
                             : extension == ".svg" || extension == ".png"  ? extension.substr(1)
                             : arguments.sheet && arguments.output.empty() ? "png"
                                                                           : "html";
  const std::string target = arguments.output.empty()
                                 ? with_extension(arguments.path, ".preview." + format)
                                 : arguments.output;
  Json options = picture_options(arguments);
  options.update({{"format", format},
                  {"site", or_null(arguments.site)},
                  {"z", or_null(arguments.z)},
                  {"box", arguments.box.empty() ? Json() : box_of(arguments)},
                  {"variants", arguments.sheet}});
  const ProgressDisplay progress(arguments, arguments.path);
  write_picture(arguments,
                Result(mapgraft_preview(nullptr, arguments.path.c_str(), to_text(options).c_str())),
                target);
  if (target != "-") print(printable(arguments.path + " -> " + target) + "\n");
  return success;
}

int tags_from_map(const Arguments& given) {
  const Arguments arguments = with_one_map(given);
  require_not_source(arguments.output, "a minimap");
  Json options = run_options(arguments);
  options["objects"] = arguments.objects;
  write_picture(
      arguments,
      Result(mapgraft_tags_from_map(nullptr, arguments.path.c_str(), to_text(options).c_str())),
      arguments.output);
  return success;
}

int tags_render(const Arguments& arguments) {
  const Owned<mapgraft_tags> tags = read_tags(arguments.path);
  print(Result(arguments.all ? mapgraft_tags_render_all(tags.get())
                             : mapgraft_tags_render(
                                   tags.get(), arguments.mark ? arguments.mark->c_str() : nullptr))
            .text());
  return success;
}

int tags_ids(const Arguments& arguments) {
  print(Result(mapgraft_tags_ids(read_tags(arguments.path).get())).text());
  return success;
}

}  // namespace cli
