#include "tools/code/queries.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/json_writer.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "roll/run/rules_file.hpp"

namespace mapgraft {
namespace {

using dm::TypeId;

Permission permission_to_open(const Files& files, const std::string& path,
                              const OpenCodebase::Settings& settings) {
  Permission permission = permission_for(files, {path}, settings.root);
  permission.named.push_back(settings.rules);
  return permission;
}

// Whether one path is the other with some names put in.
bool has_only_more_names(std::string_view a, std::string_view b) {
  const std::vector<std::string_view> longer = split(a.size() > b.size() ? a : b, '/');
  auto at = longer.begin();
  return std::ranges::all_of(split(a.size() > b.size() ? b : a, '/'), [&](std::string_view name) {
    at = std::find(at, longer.end(), name);
    if (at == longer.end()) return false;
    ++at;
    return true;
  });
}

// Follows the path, and takes the nearest name wherever there is no such child.
std::optional<TypeId> respelt(const dm::TypeTree& tree, std::string_view path) {
  std::optional<TypeId> type = dm::root_type;
  for (const std::string_view name : split(path.substr(1), '/')) {
    const TypeId above = *type;
    if ((type = tree.child(above, name))) continue;
    std::vector<std::string_view> names;
    for (TypeId other = 1; other < tree.size(); ++other) {
      if (tree.above(other) == above) names.push_back(tree.last_name(other));
    }
    if (!(type = tree.child(above, nearest(name, names)))) break;
  }
  return type;
}

}  // namespace

std::string nearest_type(const dm::TypeTree& tree, std::string_view path) {
  if (!path.starts_with('/')) return "";
  if (const std::optional<TypeId> type = respelt(tree, path)) return tree.path(*type);

  // A type that has been moved up or down the tree keeps its last name.
  const std::string_view last = path.substr(path.rfind('/') + 1);
  const auto distance = [&](const std::string& other) {
    return std::max(other.size(), path.size()) - std::min(other.size(), path.size());
  };
  std::string best;
  for (TypeId type = 1; type < tree.size(); ++type) {
    if (tree.last_name(type) != last) continue;
    std::string other = tree.path(type);
    if (has_only_more_names(path, other) && (best.empty() || distance(other) < distance(best)))
      best = std::move(other);
  }
  return best;
}

OpenCodebase::Settings::Settings(Fields& fields)
    : root(read_root(fields)),
      rules(path::from_host(fields.text_or("rules"))),
      defines(read_defines(fields)),
      threads(read_threads(fields)) {}

OpenCodebase::OpenCodebase(const Files& files, const std::string& path, const Settings& settings)
    : files_(files, permission_to_open(files, path, settings)) {
  if (files.kind(path) == FileKind::missing)
    throw Error(ErrorCode::file, {path}, "there is no such file");
  const bool is_dme = path::has_extension(path, ".dme") || path::has_extension(path, ".dm");
  const std::string inside = files.kind(path) == FileKind::folder ? path::join(path, "any") : path;
  Warnings unused;
  const Rules rules = read_rules(files_, rules_for_summary(files_, inside, settings.rules), unused);

  std::string dme = is_dme ? path : rules.dme.path;
  if (dme.empty()) dme = find_dme(files_, std::string(path::folder_of(inside)));
  if (dme.empty())
    throw Error(ErrorCode::file, {path}, "there is no .dme here or in any folder above");
  dm::Defines defines = settings.defines;
  defines.insert(rules.defines.begin(), rules.defines.end());
  rules_path_ = rules_for_summary(files_, dme, settings.rules);
  codebase_ = std::make_unique<const Codebase>(files_, dme, defines, settings.threads);
}

TypeId OpenCodebase::require_type(std::string_view path) const {
  if (const std::optional<TypeId> type = codebase_->types().find(path)) return *type;
  const std::string close = nearest_type(codebase_->types(), path);
  throw Error(ErrorCode::argument, {}, fmt::format("the type {} is not declared", in_quotes(path)),
              close.empty() ? "" : fmt::format("did you mean {}?", close));
}

std::string OpenCodebase::parent_of(std::string_view path) const {
  return codebase_->types().path(codebase_->types().parent(require_type(path)));
}

std::string OpenCodebase::value_of(std::string_view path, std::string_view var) const {
  const std::optional<dm::Constant> value = codebase_->value(require_type(path), var);
  return value ? value->notation() : "";
}

std::string OpenCodebase::report(const Warnings& more) const {
  Warnings all = codebase_->gaps().warnings;
  for (const Warnings::Warning& warning : more.all()) all.add(warning.where, warning.cause);
  JsonWriter json;
  json.begin_object().field("dme", codebase_->dme).field("types", codebase_->types().size() - 1);
  codebase_->family() != nullptr ? json.field("family", codebase_->family()->name)
                                 : json.key("family").null();
  return json.field("warnings", all).end_object().take();
}

Output OpenCodebase::table(const std::vector<std::string>& vars) const {
  const dm::TypeTree& tree = codebase_->types();
  std::vector<std::pair<std::string, TypeId>> rows;
  rows.reserve(tree.size());
  for (TypeId type = 1; type < tree.size(); ++type) rows.emplace_back(tree.path(type), type);
  std::ranges::sort(rows);

  std::string text = "path\tparent";
  for (const std::string& var : vars) text.append("\t").append(var);
  std::unordered_map<const dm::VarEntry*, std::string> folded;
  for (const auto& [path, type] : rows) {
    text.append("\n").append(path).append("\t").append(tree.path(tree.parent(type)));
    for (const std::string& var : vars) {
      text += '\t';
      if (tree.declaration(type, var) == nullptr) continue;
      // Every type that inherits an entry has its value, but for the two that name the type itself.
      const auto [known, is_new] = folded.try_emplace(tree.nearest_entry(type, var));
      if (is_new || var == "type" || var == "parent_type") {
        known->second = codebase_->value(type, var).value_or(dm::Constant{}).notation();
      }
      text += known->second;
      require_within(text.size(), limits::file_bytes, "bytes in a table of types");
    }
  }
  text += '\n';
  return {std::move(text), report({})};
}

Output OpenCodebase::types_file() const {
  const Codebase::Summary& summary = codebase_->summary(files_, rules_path_);
  return {summary.file.text(), report(summary.warnings)};
}

std::vector<std::string> read_var_names(Fields& fields) {
  std::vector<std::string> names;
  for (const Setting& item : fields.list_or_none("vars")) {
    if (item.text().empty() || std::ranges::any_of(item.text(), is_blank))
      item.must_be("a var's name");
    names.push_back(item.text());
  }
  return names;
}

TurnOptions::TurnOptions(Fields& fields)
    : rules(path::from_host(fields.text_or("rules"))),
      types(path::from_host(fields.text_or("types"))) {}

TypeRules TurnOptions::load(const Files& files, const std::string& origin,
                            Warnings& warnings) const {
  if (origin.empty()) {
    const TypeRules own = read_rules(files, rules, warnings).types;
    return own.with(types.empty() ? nullptr
                                  : std::make_shared<const TypesFile>(Source::read(files, types)));
  }
  Options options;
  options.rules = rules;
  options.types = types;
  CodebaseCache cache;
  Request request(files, origin, reading_code_into(std::move(options), cache));
  const Rules found = load_rules(request);
  const std::shared_ptr<const TypesFile> file = read_types_file(request, TypesFor::turning);
  warnings = request.warnings();
  return found.types.with(file ? file : types_from_code(request, found, TypesFor::turning));
}

}  // namespace mapgraft
