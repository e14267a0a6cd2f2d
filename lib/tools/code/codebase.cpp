#include "tools/code/codebase.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/unicode.hpp"
#include "roll/run/rules_file.hpp"
#include "tools/code/summary.hpp"

namespace mapgraft {

Codebase::Codebase(const Files& files, std::string its_dme, dm::Defines its_defines,
                   Threads threads)
    : dme(std::move(its_dme)),
      defines(std::move(its_defines)),
      code_(dm::read_code(files, dme, defines, threads)),
      parents_(std::make_shared<TypesFile>()) {
  const dm::TypeTree& tree = code_.types;
  parents_->family =
      recognise_family([&](std::string_view path) { return tree.find(path).has_value(); });
  for (dm::TypeId type = 1; type < tree.size(); ++type) {
    if (tree.parent(type) == tree.above(type)) continue;
    parents_->add(tree.path(type), {.parent = tree.path(tree.parent(type))});
  }
}

Codebase::Resource Codebase::read_resource(const Files& files, const std::string& resource) const {
  const std::string name = path::with_slashes(resource);
  std::vector<std::string> folders = {std::string(path::folder_of(dme))};
  for (const std::string& folder : code_.resource_folders) {
    if (folder != ".") folders.push_back(path::join(folders[0], path::with_slashes(folder)));
  }
  for (const bool is_any_case : {false, true}) {
    for (const std::string& folder : folders) {
      const std::optional<std::string> file =
          is_any_case ? find_in_any_case(files, folder, name) : path::join(folder, name);
      std::optional<Buffer> bytes = file ? files.read(*file) : std::nullopt;
      if (!file || !bytes) continue;
      const std::lock_guard lock(pictures_lock_);
      if (!path::has_extension(*file, ".dmi")) plain_pictures_.insert(*file);
      return {*file, std::move(*bytes)};
    }
  }
  throw Error(ErrorCode::file, {path::join(folders[0], name)},
              fmt::format("there is no such file{}", remark_if_not_utf8(name)));
}

std::set<std::string> Codebase::plain_pictures() const {
  const std::lock_guard lock(pictures_lock_);
  return plain_pictures_;
}

const Icon& Codebase::icon(const Files& files, const std::string& resource) const {
  const std::lock_guard lock(icons_lock_);
  return cached(icons_, resource, [&]() -> Icon {
    try {
      const Resource file = read_resource(files, resource);
      return {read_icon_description(file.path, file.bytes.view()), std::nullopt};
    } catch (const Error& error) {
      return {std::nullopt, error};
    }
  });
}

std::shared_ptr<const TypesFile> Codebase::module_types() const {
  const std::lock_guard lock(summaries_lock_);
  if (!module_types_)
    module_types_ = std::make_shared<const TypesFile>(summarise_for_modules(*this));
  return module_types_;
}

const Codebase::Summary& Codebase::summary(const Files& files,
                                           const std::string& rules_path) const {
  const std::lock_guard lock(summaries_lock_);
  return cached(summaries_, rules_path, [&] {
    Summary made;
    const Rules rules = read_rules(files, rules_path, made.warnings);
    made.file = summarise(*this, files, along_parents(rules.types), made.warnings);
    return made;
  });
}

}  // namespace mapgraft
