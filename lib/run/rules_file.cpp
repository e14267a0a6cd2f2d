#include "run/rules_file.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft {

DmeSetting read_dme_setting(Fields& fields) {
  const std::optional<Setting> setting = fields.find("dme");
  if (!setting) return {};
  if (setting->is(Json::Kind::boolean) && !setting->boolean()) return {.is_off = true};
  if (!setting->is(Json::Kind::text) || setting->text().empty() ||
      setting->text().find('\0') != nowhere) {
    setting->must_be("the path of a .dme, or false");
  }
  return {setting->text()};
}

dm::Defines read_defines(Fields& fields) {
  dm::Defines defines;
  const std::optional<Setting> all = fields.find("defines");
  // DM and Lua encode an empty table as a list.
  if (!all || (all->is(Json::Kind::list) && all->json().items.empty())) return defines;
  for (const Setting& member : all->members()) {
    const std::string& name = member.key();
    if (!is_identifier(name)) {
      member.fail(fmt::format("{} is not a macro's name", in_quotes(name)));
    }
    const std::string& value = defines[name] = member.text_or_integer();
    if (value.ends_with('\\') || value.find_first_of(std::string_view("\n\r\0", 3)) != nowhere) {
      member.must_be("one line of DM");
    }
  }
  return defines;
}

Rules read_rules(const Source& source, Warnings& warnings) {
  Rules rules{source.name()};
  const Json json = read_jsonc(source);
  Fields fields(Setting(json, rules.path));
  fields.text_or("$schema");
  if (const auto setting = fields.find("dialect")) rules.dialect = read_dialect(*setting);
  rules.modules = fields.boolean_or("modules", false);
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
  return option.empty() ? find_above(files, folder, rules_file_name).value_or("") : option;
}

std::string find_types_file(const Files& files, const std::string& folder,
                            const std::string& option) {
  return option.empty() ? find_above(files, folder, types_file_name).value_or("") : option;
}

TurnOptions::TurnOptions(Fields& fields)
    : rules(path::from_host(fields.text_or("rules"))),
      types(path::from_host(fields.text_or("types"))) {}

TypeRules TurnOptions::load(const Files& files, Warnings& warnings) const {
  TypeRules own =
      rules.empty() ? TypeRules() : read_rules(Source::read(files, rules), warnings).types;
  return types.empty() ? own
                       : own.with(std::make_shared<const TypesFile>(Source::read(files, types)));
}

std::string map_name_in(const Rules& rules, const Request& request) {
  std::string whole = request.files.absolute(request.map_path);
  if (rules.path.empty()) return whole;
  return path::relative(whole, path::folder_of(request.files.absolute(rules.path)));
}

}  // namespace mapgraft
