// What a command writes. It never goes over an input, or through a link that the user did not name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "library.hpp"

namespace cli {

// Refuses to put `what` under the name of one of a game's source files, unless it is of that kind.
void require_not_source(const std::string& target, std::string_view what,
                        std::string_view its_extension = {});

// Refuses to replace a file unless it is empty or has this key near its start.
void require_same_kind(const std::string& target, std::string_view what, std::string_view key);

// Refuses a folder that is reached through a link that git keeps, since a pull request can add one.
void require_own_folder(const std::string& folder);

// Whether the user has typed a target's path, or the command has made it up.
enum class Naming { by_user, by_command };

// Files that are written together: all, or none. "-" and "" are standard output.
class Outputs {
 public:
  explicit Outputs(std::vector<std::string> inputs = {});

  void add_inputs(const std::vector<std::string>& inputs);
  void add(const std::string& target, std::string_view bytes, Naming naming = Naming::by_user);
  void save();

 private:
  std::vector<std::string> inputs_;
  std::vector<std::string> targets_;
  Owned<mapgraft_files> files_;
  std::vector<std::pair<std::string, std::string>> streams_;  // standard output and devices
};

// For a single one.
void write_output(const std::string& target, std::string_view bytes,
                  const std::vector<std::string>& inputs, Naming naming = Naming::by_user);

}  // namespace cli
