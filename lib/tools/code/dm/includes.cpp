#include "tools/code/dm/includes.hpp"

#include <algorithm>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft::dm {

IncludeStack::IncludeStack(const Files& files, const std::string& dme, Gaps& gaps)
    : files_(files), gaps_(gaps), top_folder_(path::folder_of(dme)), seen_{path::normal(dme)} {
  push(Source::read(files, dme));
}

Location IncludeStack::where() const {
  if (open_.empty()) return {};
  const OpenFile& file = *open_.back();
  return {file.source.name(), file.source.line_at(file.lexer.offset()), 1};
}

void IncludeStack::push(Source source) {
  require_within(open_.size(), limits::nesting, "files that include one another");
  bytes_.charge(source.text().size());
  if (is_lfs_pointer(source.text())) source.fail(0, "");
  open_.push_back(std::make_unique<OpenFile>(std::move(source)));
}

void IncludeStack::pop() {
  if (const Lexer::Unclosed& unclosed = lexer().unclosed(); !unclosed.what.empty()) {
    report(unclosed.offset, fmt::format("a {} is never closed", unclosed.what));
  }
  open_.pop_back();
}

void IncludeStack::report(size_t offset, std::string cause) {
  OpenFile& file = *open_.back();
  constexpr size_t most_told = 5;
  if (++file.gaps == 1) gaps_.add_words_of(file.source.name(), file.source.text());
  if (file.gaps > most_told) return;
  const Location where = file.source.locate(offset);
  if (starts_with_conflict_marker(
          file.source.text().substr(offset + 1 - static_cast<size_t>(where.column)))) {
    cause = "this is a merge-conflict marker";
  }
  gaps_.warnings.add({where.file, where.line, 1}, std::move(cause));
}

std::vector<std::string> IncludeStack::folders() const {
  std::vector<std::string> all = {std::string(path::folder_of(open_.back()->source.name()))};
  if (all[0] != top_folder_) all.push_back(top_folder_);
  return all;
}

// False if there is no such file.
bool IncludeStack::open(const std::string& path) {
  if (seen_.contains(path)) return true;
  std::optional<Source> ready =
      ahead_ && depth() == 1 ? ahead_->take(path, lexer().offset()) : std::nullopt;
  std::optional<Buffer> bytes = ready ? std::nullopt : files_.read(path);
  if (!ready && !bytes) return false;
  seen_.insert(path);
  try {
    push(ready ? std::move(*ready) : Source(path, std::move(*bytes)));
  } catch (const Error& error) {
    if (error.code != ErrorCode::syntax) throw;
    gaps_.add_unread_file(error.where, error.cause);
  }
  return true;
}

void IncludeStack::include(std::string_view name) {
  const std::string wanted = path::with_slashes(name);
  if (!path::has_extension(wanted, ".dm") && !path::has_extension(wanted, ".dme")) return;
  count_.charge(1);
  const std::vector<std::string> places = folders();
  for (const std::string& folder : places) {
    if (open(path::normal(path::join(folder, wanted)))) return;
  }
  for (const std::string& folder : places) {
    const std::optional<std::string> found = find_in_any_case(files_, folder, wanted);
    if (found && open(path::normal(*found))) return;
  }
  gaps_.add_unread_file(where(), fmt::format("there is no file {} to include{}", in_quotes(wanted),
                                             remark_if_not_utf8(wanted)));
}

bool IncludeStack::exists(std::string_view name) const {
  return std::ranges::any_of(folders(), [&](const std::string& folder) {
    const std::string whole = path::join(folder, path::with_slashes(name));
    return files_.may_read(whole) && files_.kind(whole) != FileKind::missing;
  });
}

}  // namespace mapgraft::dm
