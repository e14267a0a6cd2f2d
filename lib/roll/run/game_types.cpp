// Where a roll learns the game's types from: the types file, or else the code.
#include "roll/run/rules_file.hpp"

#include "base/lookup.hpp"

namespace mapgraft {

bool has_game(const Request& request, const Rules& rules) {
  if (!request.options.dme.path.empty()) return true;
  return rules.dme.is_given()
             ? !rules.dme.is_off
             : find_game_folder(request.files, request.inputs.folder()).has_value();
}

std::shared_ptr<const TypesFile> read_types_file(Request& request, TypesFor need) {
  const std::string path =
      find_types_file(request.files, request.inputs.folder(), request.options.types);
  if (path.empty()) return nullptr;
  const Source source = request.inputs.read(path);
  return std::make_shared<const TypesFile>(
      need == TypesFor::turning ? TypesFile(source)
                                : TypesFile::part_of(source, {module_root, any_turf}));
}

std::shared_ptr<const TypesFile> types_from_code(Request& request, const Rules& rules,
                                                 TypesFor need) {
  const Options& options = request.options;
  if (options.dme.is_off || !has_game(request, rules)) return nullptr;
  if (auto types =
          options.types_from_code ? options.types_from_code(request, rules, need) : nullptr) {
    request.has_read_code = true;
    return types;
  }
  throw Error(
      ErrorCode::file, {request.map_path}, lack_of_types_file(need),
      "run `mapgraft types --write` in the game's source folder, and ship that file with the maps");
}

std::string lack_of_types_file(TypesFor need) {
  return fmt::format(
      "{}, but there is no {}",
      need == TypesFor::turning ? "a roll can turn" : "its modules need the game's types",
      types_file_name);
}

}  // namespace mapgraft
