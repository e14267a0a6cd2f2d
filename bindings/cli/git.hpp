// An older commit of the checkout that some paths lie in, read through git. Nothing is written.
#pragma once

#include <filesystem>
#include <map>

#include "library.hpp"

namespace cli {

struct OlderCheckout {
  std::string top;                 // of the work tree, from the working folder
  std::vector<std::string> paths;  // those that were given, from the top
  Owned<mapgraft_files> files;     // the disk, with what has changed since put back as it was
  std::map<std::string, std::string>
      left_out;  // changes that `files` cannot stand for, each with why
};

OlderCheckout checkout_at(const std::string& revision, const std::vector<std::string>& paths);

bool is_kept_by_git(const std::filesystem::path& file);

}  // namespace cli
