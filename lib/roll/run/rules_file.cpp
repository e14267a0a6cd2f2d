#include "roll/run/rules_file.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"

namespace mapgraft {

Rules read_rules(const Source& source, Warnings& warnings) {
  Rules rules{source.name()};
  const Json json = read_jsonc(source);
  Fields fields(Setting(json, rules.path));
  fields.text_or("$schema");
  if (const auto setting = fields.find("dialect")) rules.dialect = read_dialect(*setting);
  if (const auto setting = fields.find("modules")) rules.modules = setting->boolean();
  rules.types = TypeRules(fields, warnings);
  rules.policy = WarningPolicy(fields, warnings);
  rules.dme = read_dme_setting(fields);
  if (!rules.dme.path.empty()) {
    rules.dme.path =
        path::normal(path::join(path::folder_of(rules.path), path::with_slashes(rules.dme.path)));
  }
  rules.defines = read_defines(fields);
  fields.warn_of_unknown_keys(warnings);
  return rules;
}

Rules load_rules(Request& request) {
  const std::string path =
      find_rules_file(request.files, request.inputs.folder(), request.options.rules);
  return path.empty() ? Rules{} : read_rules(request.inputs.read(path), request.warnings());
}

std::string find_rules_file(const Files& files, const std::string& folder,
                            const std::string& option) {
  return option.empty() ? find_above(files, folder, rules_file_name) : option;
}

std::string find_types_file(const Files& files, const std::string& folder,
                            const std::string& option) {
  return option.empty() ? find_above(files, folder, types_file_name) : option;
}

bool are_modules_on(const Options& options, const Rules& rules) {
  return options.modules.value_or(rules.modules.value_or(options.has_modules_by_default));
}

std::string map_name_in(const Rules& rules, const Request& request) {
  std::string whole = request.files.absolute(request.map_path);
  if (rules.path.empty()) return whole;
  return path::relative(whole, path::folder_of(request.files.absolute(rules.path)));
}

}  // namespace mapgraft
