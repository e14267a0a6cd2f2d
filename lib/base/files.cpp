#include "base/files.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/lists.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft {

namespace {

std::vector<FolderEntry> entries_named(const std::vector<std::string>& names) {
  return list_of(names, [](const std::string& name) { return FolderEntry{name}; });
}

const DiskFiles the_disk;

}  // namespace

const Files& disk_files() { return the_disk; }

std::vector<FolderEntry> Files::entries(const std::string& folder) const {
  return entries_named(list(folder));
}

std::vector<std::string> Files::list_like(const std::string& folder, std::string_view name) const {
  std::vector<std::string> names = list(folder);
  std::erase_if(names, [wanted = lower_case(name)](auto& it) { return lower_case(it) != wanted; });
  return names;
}

Buffer Files::read_existing(const std::string& path) const {
  std::optional<Buffer> bytes = read(path);
  if (!bytes) throw Error(ErrorCode::file, {path}, "there is no such file");
  return std::move(*bytes);
}

FileKind DiskFiles::kind(const std::string& path) const {
  return path.empty() ? FileKind::folder : system::kind_of(path);
}

std::optional<Buffer> DiskFiles::read(const std::string& path) const {
  return system::read_file(path);
}

std::vector<FolderEntry> DiskFiles::entries(const std::string& folder) const {
  std::vector<FolderEntry> all = system::list_folder(folder.empty() ? "." : folder);
  std::ranges::sort(all, {}, &FolderEntry::name);
  return all;
}

std::vector<std::string> DiskFiles::list(const std::string& folder) const {
  return list_of(DiskFiles::entries(folder), &FolderEntry::name);
}

std::string DiskFiles::absolute(const std::string& path) const {
  return path::normal(path::is_absolute(path) ? path : path::join(system::working_folder(), path));
}

std::string DiskFiles::real(const std::string& path) const {
  // What does not exist cannot be a link, but the folders on the way to it can.
  for (std::string_view known = path;; known = path::folder_of(known)) {
    if (const auto found = system::real_path(known.empty() ? "." : std::string(known))) {
      return path::normal(path::join(*found, "./" + path.substr(known.size())));
    }
    if (known == path::folder_of(known)) return absolute(path);
  }
}

void MemoryFiles::add(const std::string& path, std::string_view bytes) {
  require_within(bytes.size(), limits::file_bytes, "bytes in one file", {path});
  files_.insert_or_assign(absolute(path), std::string(bytes));
}

FileKind MemoryFiles::kind(const std::string& path) const {
  const std::string name = absolute(path);
  if (files_.contains(name)) return FileKind::file;
  const auto next = files_.lower_bound(path::join(name, ""));
  return next != files_.end() && path::is_within(next->first, name) ? FileKind::folder
                                                                    : FileKind::missing;
}

std::optional<Buffer> MemoryFiles::read(const std::string& path) const {
  const auto found = files_.find(absolute(path));
  if (found == files_.end()) return std::nullopt;
  Buffer bytes(found->second.size(), system::spare_room_for(found->second.size()));
  std::copy(found->second.begin(), found->second.end(), bytes.data());
  return bytes;
}

std::vector<std::string> MemoryFiles::list(const std::string& folder) const {
  const std::string prefix = path::join(absolute(folder), "");
  std::vector<std::string> names;
  for (auto at = files_.lower_bound(prefix); at != files_.end() && at->first.starts_with(prefix);
       ++at) {
    names.push_back(
        at->first.substr(prefix.size(), at->first.find('/', prefix.size()) - prefix.size()));
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::string MemoryFiles::absolute(const std::string& path) const {
  return path::normal(path::join("/", path::with_slashes(path)));
}

OverlayFiles::OverlayFiles() : under_(&disk_files()) {}

std::optional<std::set<std::string>> OverlayFiles::changes_to_disk() const {
  std::optional<std::set<std::string>> paths = under_->changes_to_disk();
  if (!paths) return paths;
  paths->insert(hidden_.begin(), hidden_.end());
  for (const auto& [path, bytes] : added()) paths->insert(path);
  return paths;
}

std::vector<FolderEntry> OverlayFiles::entries(const std::string& folder) const {
  return entries_named(list(folder));
}

FileKind OverlayFiles::kind(const std::string& path) const {
  const std::string place = real(path);
  const FileKind served = served_.kind(place);
  return served != FileKind::missing || hidden_.contains(place) ? served : under_->kind(path);
}

std::optional<Buffer> OverlayFiles::read(const std::string& path) const {
  const std::string place = real(path);
  std::optional<Buffer> served = served_.read(place);
  return served || hidden_.contains(place) ? std::move(served) : under_->read(path);
}

std::string OverlayFiles::noted(const std::string& path) {
  std::string place = real(path);
  names_.insert(lower_case(path::name_of(place)));
  return place;
}

// What is no link has the last part of its real path, so its name can rule out that it is served.
std::optional<Buffer> OverlayFiles::read_plain(const std::string& path) const {
  return names_.contains(lower_case(path::name_of(path))) ? std::nullopt : under_->read_plain(path);
}

std::vector<std::string> OverlayFiles::list(const std::string& folder) const {
  const std::string place = real(folder);
  std::vector<std::string> names =
      under_->kind(folder) == FileKind::folder ? under_->list(folder) : std::vector<std::string>();
  std::erase_if(names,
                [&](const std::string& name) { return hidden_.contains(path::join(place, name)); });
  for (std::string& name : served_.list(place)) {
    const auto next = std::ranges::lower_bound(names, name);
    if (next == names.end() || *next != name) names.insert(next, std::move(name));
  }
  return names;
}

}  // namespace mapgraft
