// The second stage: obeys directives and expands macros, and gives one stream of tokens.
#pragma once

#include <string>
#include <vector>

#include "tools/code/dm/includes.hpp"
#include "tools/code/dm/macros.hpp"

namespace mapgraft::dm {

class Preprocessor {
 public:
  // `prelude` is DM text that is read before the .dme.
  Preprocessor(const Files& files, const std::string& dme, std::string_view prelude, Gaps& gaps);

  // Each file ends with a `file_end`. A token's text lasts until the call after that one.
  void read(Token& token);
  void put_back(const Token& token) { pending_.push_back(token); }
  bool is_done() const { return files_.empty(); }

  // Passes over code without expanding its macros. Directives in it are obeyed.
  void skip_code(CodeSkip skip);

  IncludeStack& files() { return files_; }
  Macros take_macros() { return std::move(macros_); }  // when it is done

  // The values that FILE_DIR has been given: the folders in which a resource is looked for.
  std::vector<std::string> resource_folders;

 private:
  // One #if with its #elif and #else.
  struct Condition {
    size_t file_depth;
    bool has_been_true;
    bool asks_for_version;  // of BYOND
  };

  void read_unexpanded(Token& token);
  bool expand(const Macro& macro, const Token& use);
  bool read_arguments(const Macro& macro, Arguments& arguments);
  void close_file();

  void obey_directive();
  bool obey_conditional(std::string_view name);
  void read_include();
  void read_define();
  bool is_true(std::string_view directive);
  std::string read_condition();
  void skip_branches();

  Gaps& gaps_;
  IncludeStack files_;
  Macros macros_;
  std::vector<Token> pending_;  // tokens from macros, with the next one last
  std::vector<Condition> conditions_;
  bool is_at_file_end_ = false;
};

}  // namespace mapgraft::dm
