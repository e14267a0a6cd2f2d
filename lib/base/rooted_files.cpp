#include "base/rooted_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft {

namespace {

// CI keeps a token in .git, so that is no part of any project.
bool is_inside(const std::string& real, const std::string& folder) {
  if (!path::is_within(real, folder)) return false;
  const std::string_view below = std::string_view(real).substr(folder.size());
  return (!below.starts_with('.') && !contains(below, "/.")) ||
         !contains(lower_case(fmt::format("/{}/", below)), "/.git/");
}

bool ends_in_name(std::string_view path) {
  const std::string_view name = path::name_of(path);
  return !name.empty() && name != "." && name != "..";
}

// A submodule is a part of the checkout that holds it.
std::optional<std::string> find_git_top(const Files& files, const std::string& folder) {
  std::optional<std::string> top = find_folder_with(files, folder, ".git");
  while (top && files.kind(path::join(*top, ".git")) == FileKind::file &&
         path::folder_of(*top) != *top) {
    std::optional<std::string> outer =
        find_folder_with(files, std::string(path::folder_of(*top)), ".git");
    if (!outer || files.kind(path::join(*outer, ".gitmodules")) != FileKind::file) break;
    top = std::move(outer);
  }
  return top;
}

}  // namespace

Permission permission_for(const Files& files, const std::vector<std::string>& paths,
                          std::string root) {
  Permission permission{std::move(root), {}, paths};
  for (const std::string& path : paths)
    permission.starts.emplace_back(files.kind(path) == FileKind::folder ? path
                                                                        : path::folder_of(path));
  return permission;
}

std::string find_project(const Files& files, const std::string& folder) {
  const std::string start = files.real(folder);
  if (std::optional<std::string> top = find_git_top(files, start)) return *top;
  const std::string working = files.real("");
  std::string top =
      find_game_folder(files, start).value_or(path::is_within(start, working) ? working : start);
  // These two stand at the top of a game, even where its code does not.
  for (const std::string_view name : {rules_file_name, types_file_name}) {
    const std::optional<std::string> above = find_folder_with(files, start, name);
    if (above && above->size() < top.size()) top = *above;
  }
  return top;
}

RootedFiles::RootedFiles(const Files& inner, Permission permission)
    : inner_(inner), permission_(std::move(permission)) {
  const std::string& root = permission_.root;
  if (!root.empty() && inner.kind(root) != FileKind::folder)
    throw Error(ErrorCode::file, {root}, "the root is not a folder");
  if (!root.empty()) allowed_ = {root_ = inner.real(root)};
  for (const std::string& start : permission_.starts) {
    const std::string& real = real_folders_[start] = inner.real(start);
    if (root.empty()) allowed_.push_back(real);
    // A checkout could make the folder that CI names into a link to the top of the disk.
    if (real == inner.absolute(start)) continue;
    const std::string working = inner.real("");
    if (path::is_within(inner.absolute(start), inner.absolute("")) && real != working &&
        path::is_within(working, real))
      throw Error(ErrorCode::file, {start}, "this is a link to a folder above the working folder");
  }
}

// Following every link on the way to each file would take as long as reading it.
const std::string& RootedFiles::real_folder(std::string_view folder) const {
  return cached(real_folders_, folder, [&] {
    // Only a plain name is surely the folder's own: Windows takes GIT~1 and .git. for .git.
    const std::string whole(folder);
    const bool is_plain = std::ranges::all_of(path::name_of(folder), is_word) &&
                          real_folders_.contains(path::folder_of(folder));
    return is_plain ? quick_real(whole) : inner_.real(whole);
  });
}

std::string RootedFiles::quick_real(const std::string& path) const {
  if (!ends_in_name(path) || inner_.is_link(path)) return inner_.real(path);
  return path::join(real_folder(path::folder_of(path)), path::name_of(path));
}

bool RootedFiles::is_known_to_hold(const std::string& real) const {
  return std::ranges::any_of(allowed_, [&](const std::string& it) { return is_inside(real, it); });
}

bool RootedFiles::allows_unless_link(const std::string& path) const {
  const std::lock_guard lock(lock_);
  return !allowed_.empty() && ends_in_name(path) &&
         is_known_to_hold(path::join(real_folder(path::folder_of(path)), path::name_of(path)));
}

bool RootedFiles::may_read(const std::string& path) const {
  if (!inner_.may_read(path)) return false;
  if (permission_.root.empty() && (permission_.starts.empty() || !inner_.is_on_disk())) return true;
  const std::lock_guard lock(lock_);
  const std::string real = quick_real(path);
  if (is_known_to_hold(real)) return true;
  if (has_found_all_) return false;
  for (const std::string& start : permission_.starts) {
    if (!permission_.root.empty()) break;
    allowed_.push_back(find_project(inner_, start));
    if (root_.empty()) root_ = allowed_.back();
  }
  for (const std::string& named : permission_.named) {
    if (!named.empty()) allowed_.push_back(inner_.real(named));
  }
  has_found_all_ = true;
  return is_known_to_hold(real);
}

void RootedFiles::refuse(const std::string& path) const {
  const std::lock_guard lock(lock_);
  throw Error(ErrorCode::file, {path},
              fmt::format("this is outside the root, {}, or in its .git", root_),
              "if it is meant to be read, name a folder that holds it with --root");
}

std::optional<Buffer> RootedFiles::read(const std::string& path) const {
  if (allows_unless_link(path)) {
    if (std::optional<Buffer> bytes = inner_.read_plain(path)) return bytes;
  }
  if (!inner_.may_read(path) || may_read(path)) return inner_.read(path);
  // A map that the user has named outside the root may simply have no config beside it.
  if (is_among(path::folder_of(path), permission_.starts) && inner_.kind(path) == FileKind::missing)
    return std::nullopt;
  refuse(path);
}

std::vector<std::string> RootedFiles::list(const std::string& folder) const {
  if (inner_.may_read(folder) && !may_read(folder)) refuse(folder);
  return inner_.list(folder);
}

// A folder is listed once, however many of its files are named in the wrong case.
std::vector<std::string> RootedFiles::list_like(const std::string& folder,
                                                std::string_view name) const {
  std::unique_lock lock(lock_);
  if (!names_.contains(folder)) {
    lock.unlock();
    std::multimap<std::string, std::string> names;
    for (const std::string& it : list(folder)) names.emplace(lower_case(it), it);
    lock.lock();
    names_.emplace(folder, std::move(names));
  }
  std::vector<std::string> found;
  for (auto [it, end] = names_[folder].equal_range(lower_case(name)); it != end; ++it)
    found.push_back(it->second);
  return found;
}

std::vector<FolderEntry> RootedFiles::entries(const std::string& folder) const {
  if (inner_.may_read(folder) && !may_read(folder)) refuse(folder);
  return inner_.entries(folder);
}

}  // namespace mapgraft
