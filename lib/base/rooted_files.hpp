// Keeps what a project's files name inside the project, since a stranger may have written them.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace mapgraft {

// What one call may read. With no root and no starts, that is everything.
struct Permission {
  std::string root{};  // the option `root`. If it is "", the projects of `starts` take its place
  std::vector<std::string> starts{};  // folders
  std::vector<std::string> named{};   // the files and folders that the user has named, or ""
};

// For a call about files or folders that the user has named.
Permission permission_for(const Files& files, const std::vector<std::string>& paths,
                          std::string root);

// The real path of the project that a folder lies in: the nearest top of a git checkout, or else
// the game's folder, or else the working folder if it lies in that, or else the folder itself.
std::string find_project(const Files& files, const std::string& folder);

// Wraps other files, and refuses to read or list what the permission leaves out, even by way of a
// link. Files in memory have no root unless one is given. Several threads may use one.
class RootedFiles final : public Files {
 public:
  RootedFiles(const Files& inner, Permission permission);

  FileKind kind(const std::string& path) const override { return inner_.kind(path); }
  std::optional<Buffer> read(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  std::vector<FolderEntry> entries(const std::string& folder) const override;
  std::vector<std::string> list_like(const std::string& folder,
                                     std::string_view name) const override;
  std::string absolute(const std::string& path) const override { return inner_.absolute(path); }
  std::string real(const std::string& path) const override { return inner_.real(path); }
  bool is_link(const std::string& path) const override { return inner_.is_link(path); }
  bool is_on_disk() const override { return inner_.is_on_disk(); }
  bool may_read(const std::string& path) const override;

 private:
  const std::string& real_folder(std::string_view folder) const;
  std::string quick_real(const std::string& path) const;
  bool is_known_to_hold(const std::string& real) const;
  bool allows_unless_link(const std::string& path) const;
  [[noreturn]] void refuse(const std::string& path) const;

  const Files& inner_;
  Permission permission_;

  // Most files lie under the map's own folder, so the rest is looked for only when one does not.
  mutable std::mutex lock_;
  mutable std::vector<std::string> allowed_;  // real paths
  mutable bool has_found_all_ = false;
  mutable std::string root_;  // for messages
  mutable std::map<std::string, std::string, std::less<>> real_folders_;
  // By folder, and then by name in lower case.
  mutable std::map<std::string, std::multimap<std::string, std::string>> names_;
};

}  // namespace mapgraft
