#include "tools/code/dm/gaps.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft::dm {

void Gaps::add_words_of(const std::string& file, std::string_view text) {
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), is_word)) != text.end();) {
    const auto end = std::find_if_not(at, text.end(), is_word);
    files_by_word_.try_emplace(std::string(at, end), file);
    at = end;
  }
}

void Gaps::add_unread_file(const Location& where, std::string cause) {
  if (unread_from_.empty()) unread_from_ = where.file;
  warnings.add(where, std::move(cause));
}

std::string_view Gaps::file_that_may_declare(std::string_view name) const {
  const auto found = files_by_word_.find(name);
  return found == files_by_word_.end() ? unread_from_ : found->second;
}

}  // namespace mapgraft::dm
