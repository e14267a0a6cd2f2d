// Finds the files that differ between the two sides, and that can bear on a map.
#include "tools/diff/sides.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "roll/run/config_files.hpp"

namespace mapgraft {

namespace {

// By its name, and since other tools keep such files too, by a glance at its text.
bool can_bear_on_a_map(const Files& files, const std::string& file) {
  const std::string_view name = path::name_of(file);
  const auto is = [&](std::string_view extension) { return path::has_extension(name, extension); };
  if (is_backup_or_output(name)) return false;
  if (is(".dmm") || is(".lvl") || name == rules_file_name || contains(name, ".zone") ||
      contains(name, ".tile"))
    return true;
  const auto says = [&](std::string_view word) {
    return contains(files.read_existing(file).view(), word);
  };
  if (is(".toml")) return !files.may_read(file) || says("rooms") || says("required_map");
  if (!is(".jsonc") && !is(".jsonc.txt") && !is(".json")) return false;
  if (contains(file, "node_modules/")) return false;
  const bool has_map = files.kind(path::with_extension(file, ".dmm")) != FileKind::missing;
  return (has_map && is(".jsonc")) || looks_like_a_config(files, file) ||
         (path::name_of(path::folder_of(file)) == "maps" && says("\"nightmare"));
}

}  // namespace

std::vector<std::string> Sides::files_to_compare(const DiffSide& side, Warnings& left_out) const {
  std::vector<std::string> files;
  const auto add = [&](const std::string& name) {
    const std::string file = path::join(side.top, name);
    const FileKind kind = side.files.kind(file);
    if (kind == FileKind::folder)
      std::ranges::move(files_under(side.files, file, left_out), std::back_inserter(files));
    if (kind != FileKind::folder && kind != FileKind::missing) files.push_back(file);
  };
  // A link in the scope may lead to a change outside it, and only a walk would show that.
  if (!may_differ_ || !has_no_change_out_of_scope()) {
    std::ranges::for_each(scopes_, add);
  } else {
    for (const std::string& real : *may_differ_)
      add(path::relative(real, side.files.real(side.top)));
  }
  return files;
}

Names Sides::find_changed_files(std::vector<NotCompared>& not_compared) const {
  std::map<std::string, std::string> unread;
  std::set<std::string> names;
  for (const DiffSide* side : {&before, &after}) {
    Warnings left_out;
    for (const std::string& file : files_to_compare(*side, left_out)) {
      try {
        if (can_bear_on_a_map(side->files, file)) names.insert(side->name_of(file));
      } catch (const Error& error) {
        unread[side->name_of(file)] = error.cause;
      }
    }
    for (const Warnings::Warning& it : left_out.all()) {
      if (!it.where.file.empty()) unread[side->name_of(it.where.file)] = it.cause;
    }
  }
  std::erase_if(names, [&](const std::string& name) {
    try {
      const std::string file = path::join(after.top, name);
      if (may_differ_ && after.files.may_read(file) &&
          !may_differ_->contains(after.files.real(file)))
        return true;
      const std::optional<Buffer> old_bytes = before.files.read(path::join(before.top, name));
      const std::optional<Buffer> new_bytes = after.files.read(path::join(after.top, name));
      return old_bytes && new_bytes ? old_bytes->view() == new_bytes->view()
                                    : !old_bytes && !new_bytes;
    } catch (const Error& error) {
      unread[name] = error.cause;
      return true;
    }
  });
  for (auto& [name, reason] : unread) not_compared.push_back({name, std::move(reason)});
  for (const NotCompared& it : left_out_) {
    const auto holds = [&](const std::string& scope) { return lies_in(scope, it.file); };
    if (is_in_scope(it.file) || std::ranges::any_of(scopes_, holds)) not_compared.push_back(it);
  }
  return names;
}

}  // namespace mapgraft
