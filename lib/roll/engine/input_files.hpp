// Reads a project's files. For the report, it keeps the hash of each and the warnings about them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/source.hpp"

namespace mapgraft {

class InputFiles {
 public:
  InputFiles(const Files& files, std::string map_folder)
      : files_(files), folder_(std::move(map_folder)) {}

  const Files& files() const { return files_; }
  const std::string& folder() const { return folder_; }
  Source read(const std::string& path);
  std::optional<Source> read_if_present(const std::string& path);
  std::string name_from_map(const std::string& path) const;

  std::map<std::string, uint64_t> hashes;  // by `name_from_map`
  Warnings warnings;

 private:
  const Files& files_;
  std::string folder_;
};

}  // namespace mapgraft
