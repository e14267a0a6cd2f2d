// The files that are being read: a .dme, the file that it has included, and so on.
#pragma once

#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/limits.hpp"
#include "base/source.hpp"
#include "tools/code/dm/gaps.hpp"
#include "tools/code/dm/lexer.hpp"
#include "tools/code/dm/read_ahead.hpp"

namespace mapgraft::dm {

class IncludeStack {
 public:
  // A .dme that cannot be read is an error.
  IncludeStack(const Files& files, const std::string& dme, Gaps& gaps);

  // Has a second thread read the files that the .dme names. It is for before the first #include.
  void read_ahead() { ahead_.emplace(files_, open_.front()->source); }

  bool empty() const { return open_.empty(); }
  size_t depth() const { return open_.size(); }
  Lexer& lexer() { return open_.back()->lexer; }
  Location where() const;

  // Opens the file that an #include names, unless it is not code or has been read before.
  void include(std::string_view name);
  void push(Source source);
  void pop();

  // #pragma multiple
  void allow_again() { seen_.erase(open_.back()->source.name()); }

  // Whether a file of this name lies where an #include would look.
  bool exists(std::string_view name) const;

  // Records that something at the current place could not be read.
  void report(std::string cause) { report(lexer().offset(), std::move(cause)); }

 private:
  struct OpenFile {
    explicit OpenFile(Source its_source) : source(std::move(its_source)), lexer(source.text()) {}

    Source source;
    Lexer lexer;
    size_t gaps = 0;
  };

  std::vector<std::string> folders() const;
  bool open(const std::string& path);
  void report(size_t offset, std::string cause);

  const Files& files_;
  Gaps& gaps_;
  std::string top_folder_;
  std::vector<std::unique_ptr<OpenFile>> open_;
  std::unordered_set<std::string> seen_;
  std::optional<ReadAhead> ahead_;
  Budget count_{limits::includes, "included files in one codebase"};
  Budget bytes_{limits::code_bytes, "bytes of code in one codebase"};
};

}  // namespace mapgraft::dm
