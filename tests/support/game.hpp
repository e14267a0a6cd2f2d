// A codebase in memory, used through the C API.
#pragma once

#include "support/tests.hpp"

namespace mapgraft::test {

class Game {
 public:
  explicit Game(const Project& project, const std::string& options = "{}")
      : codebase_(owned(mapgraft_codebase_open(project.files(), "game.dme", options.c_str()),
                        mapgraft_codebase_free)),
        error_(mapgraft_last_error()) {}
  explicit Game(const std::string& code) : Game(Project({{"game.dme", code}})) {}

  const std::string& error() const { return error_; }
  bool has(const char* type) const {
    return mapgraft_codebase_has_type(codebase_.get(), type) == 1;
  }
  std::string parent(const char* type) const {
    return Answer(mapgraft_codebase_parent(codebase_.get(), type)).text;
  }
  std::string value(const char* type, const char* var) const {
    const Answer answer(mapgraft_codebase_value(codebase_.get(), type, var));
    return answer.ok ? answer.text : answer.error;
  }
  Answer table(const char* options = nullptr) const {
    return Answer(mapgraft_codebase_table(codebase_.get(), options));
  }
  Answer types_file() const { return Answer(mapgraft_codebase_types_file(codebase_.get())); }
  std::string warnings() const { return table().warnings(); }

 private:
  std::shared_ptr<mapgraft_codebase> codebase_;
  std::string error_;
};

// A .dmi with these states, each of `dirs` directions.
inline std::string icon_with(const std::vector<std::string>& states, int dirs = 1, int width = 32,
                             int height = 32) {
  std::string text =
      fmt::format("# BEGIN DMI\nversion = 4.0\n\twidth = {}\n\theight = {}\n", width, height);
  for (const std::string& state : states)
    text += fmt::format("state = \"{}\"\n\tdirs = {}\n\tframes = 1\n", state, dirs);
  return png_with(text + "# END DMI\n");
}

}  // namespace mapgraft::test
