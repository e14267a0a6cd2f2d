#include "run/rules_file.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"

namespace mapgraft {

Rules load_rules(Request& request) {
  Rules rules{request.options.rules};
  if (rules.path.empty()) {
    rules.path = find_above(request.files, request.inputs.folder(), rules_file_name).value_or("");
  }
  if (rules.path.empty()) return rules;

  const Json json = read_jsonc(request.inputs.read(rules.path));
  Fields fields(Setting(json, rules.path));
  fields.text_or("$schema");
  if (const auto setting = fields.find("dialect")) rules.dialect = read_dialect(*setting);
  rules.types = TypeRules(fields, request.warnings());
  rules.policy = WarningPolicy(fields, request.warnings());
  fields.warn_of_unknown_keys(request.warnings());
  return rules;
}

std::string map_name_in(const Rules& rules, const Request& request) {
  std::string whole = request.files.absolute(request.map_path);
  if (rules.path.empty()) return whole;
  return path::relative(whole, path::folder_of(request.files.absolute(rules.path)));
}

}  // namespace mapgraft
