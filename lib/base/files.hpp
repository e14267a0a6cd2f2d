// The interface through which the library reads every file: on the disk, or in memory.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "base/system.hpp"

namespace mapgraft {

// In every path, "" is the working folder.
class Files {
 public:
  virtual ~Files() = default;

  virtual FileKind kind(const std::string& path) const = 0;
  virtual std::optional<Buffer> read(const std::string& path) const = 0;       // nothing if absent
  virtual std::vector<std::string> list(const std::string& folder) const = 0;  // sorted
  virtual std::string absolute(const std::string& path) const = 0;             // by its text alone
  virtual std::string real(const std::string& path) const = 0;  // with links followed
  // As `list`, for a walk that would otherwise ask for the kind of each entry.
  virtual std::vector<FolderEntry> entries(const std::string& folder) const;
  // The names in a folder that are this one in any letter case, sorted.
  virtual std::vector<std::string> list_like(const std::string& folder,
                                             std::string_view name) const;
  // A quick way to read what is no link. If it gives nothing, `read` must be asked.
  virtual std::optional<Buffer> read_plain(const std::string& /*path*/) const {
    return std::nullopt;
  }
  virtual bool is_link(const std::string& /*path*/) const { return false; }
  virtual bool is_on_disk() const { return false; }
  virtual bool may_read(const std::string& /*path*/) const { return true; }
  // The real paths of all that may differ from the disk, if that is known.
  virtual std::optional<std::set<std::string>> changes_to_disk() const { return std::nullopt; }

  // As `read`, but a file that is absent is an error.
  Buffer read_existing(const std::string& path) const;
};

class DiskFiles : public Files {
 public:
  FileKind kind(const std::string& path) const override;
  std::optional<Buffer> read(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  std::string absolute(const std::string& path) const override;
  std::string real(const std::string& path) const override;
  std::optional<Buffer> read_plain(const std::string& path) const override {
    return system::read_plain_file(path);
  }
  bool is_link(const std::string& path) const override { return system::is_link(path); }
  std::vector<FolderEntry> entries(const std::string& folder) const override;
  bool is_on_disk() const override { return true; }
  std::optional<std::set<std::string>> changes_to_disk() const override {
    return std::set<std::string>();
  }
};

const Files& disk_files();

// Files that a host, a test or a fuzzer serves. The working folder is "/".
class MemoryFiles final : public Files {
 public:
  void add(const std::string& path, std::string_view bytes);
  const std::map<std::string, std::string>& all() const { return files_; }

  FileKind kind(const std::string& path) const override;
  std::optional<Buffer> read(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  std::string absolute(const std::string& path) const override;
  std::string real(const std::string& path) const override { return absolute(path); }

 private:
  std::map<std::string, std::string> files_;
};

// Other files, but for some that are served from memory or are hidden.
class OverlayFiles final : public Files {
 public:
  OverlayFiles();  // over the disk
  explicit OverlayFiles(const Files* under) : under_(under) {}

  void add(const std::string& path, std::string_view bytes) { served_.add(noted(path), bytes); }
  void hide(const std::string& path) { hidden_.insert(noted(path)); }

  FileKind kind(const std::string& path) const override;
  std::optional<Buffer> read(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  std::vector<FolderEntry> entries(const std::string& folder) const override;
  std::optional<Buffer> read_plain(const std::string& path) const override;
  std::string absolute(const std::string& path) const override { return under_->absolute(path); }
  std::string real(const std::string& path) const override { return under_->real(path); }
  bool is_link(const std::string& path) const override { return under_->is_link(path); }
  bool is_on_disk() const override { return under_->is_on_disk(); }
  std::optional<std::set<std::string>> changes_to_disk() const override;

  // The files that have been added, by their real paths.
  const std::map<std::string, std::string>& added() const { return served_.all(); }

 private:
  std::string noted(const std::string& path);  // gives its real path

  const Files* under_;
  MemoryFiles served_;  // both have real paths
  std::set<std::string> hidden_;
  std::set<std::string> names_;  // the last part of each of those, in lower case
};

}  // namespace mapgraft
