// What could not be read of a codebase. A name that is missing may have been declared there.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace mapgraft::dm {

class Gaps {
 public:
  // For a file that was read only in part. Any of its words may be a name that it declares.
  void add_words_of(const std::string& file, std::string_view text);

  // For a file that was not read at all, and so may declare anything.
  void add_unread_file(const Location& where, std::string cause);

  // The file that may declare this name, or include one that does; or "" if there is none.
  std::string_view file_that_may_declare(std::string_view name) const;

  Warnings warnings;  // one for each gap

 private:
  std::string unread_from_;
  std::map<std::string, std::string, std::less<>> files_by_word_;
};

}  // namespace mapgraft::dm
