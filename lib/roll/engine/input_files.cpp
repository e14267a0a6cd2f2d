#include "roll/engine/input_files.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"

namespace mapgraft {

std::string InputFiles::name_from_map(const std::string& path) const {
  const std::string prefix = path::join(folder_, "");
  if (path.starts_with(prefix) && path::is_absolute(path) == path::is_absolute(folder_)) {
    return path::normal(path.substr(prefix.size()));
  }
  return path::relative(files_.absolute(path), files_.absolute(folder_));
}

std::optional<Source> InputFiles::read_if_present(const std::string& path) {
  std::optional<Buffer> bytes = files_.read(path);
  if (!bytes) return std::nullopt;
  Source source(path, std::move(*bytes));
  hashes[name_from_map(path)] = hash_of(source.text());
  return source;
}

Source InputFiles::read(const std::string& path) {
  std::optional<Source> source = read_if_present(path);
  if (!source) throw Error(ErrorCode::file, {path}, "there is no such file");
  return std::move(*source);
}

}  // namespace mapgraft
