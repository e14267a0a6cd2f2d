#include "base/path.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft::path {
namespace {

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

// The length of "/", "C:/" or "//" at the start.
size_t top_length(std::string_view path) {
  if (on_windows && path.size() > 2 && is_letter(path[0]) && path.substr(1, 2) == ":/") return 3;
  if (on_windows && path.starts_with("//")) return 2;
  return path.starts_with('/') ? 1 : 0;
}

}  // namespace

std::string with_slashes(std::string_view path) {
  std::string result(path);
  std::ranges::replace(result, '\\', '/');
  return result;
}

std::string from_host(std::string_view path) {
  return on_windows ? with_slashes(path) : std::string(path);
}

bool is_absolute(std::string_view path) { return top_length(path) > 0; }

std::string join(std::string_view folder, std::string_view name) {
  if (folder.empty() || is_absolute(name)) return std::string(name);
  std::string whole;
  whole.reserve(folder.size() + name.size() + 1);
  whole += folder;
  if (!folder.ends_with('/')) whole += '/';
  whole += name;
  return whole;
}

std::string_view folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == nowhere ? std::string_view() : path.substr(0, std::max(slash, top_length(path)));
}

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stem_of(std::string_view path) {
  const std::string_view name = name_of(path);
  return name.substr(0, name.rfind('.'));
}

std::string with_extension(std::string_view path, std::string_view extension) {
  path.remove_suffix(name_of(path).size() - stem_of(path).size());
  return std::string(path).append(extension);
}

bool has_extension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         lower_case(path.substr(path.size() - extension.size())) == extension;
}

std::string normal(std::string_view path) {
  if (!contains(path, "./") && !contains(path, "//") && !path.ends_with('.') &&
      !path.ends_with('/')) {
    return std::string(path);
  }
  const size_t top = top_length(path);
  std::vector<std::string_view> kept;
  for (const std::string_view part : split(path.substr(top), '/')) {
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (!part.empty() && part != "." && (part != ".." || top == 0)) {
      kept.push_back(part);
    }
  }
  std::string text(path.substr(0, top));
  text.reserve(path.size());
  for (const std::string_view part : kept) text.append(text.size() > top ? "/" : "").append(part);
  return text;
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string relative(std::string_view path, std::string_view folder) {
  std::string up;
  while (!is_within(path, folder)) {
    if (folder_of(folder) == folder || folder_of(folder).empty()) return std::string(path);
    folder = folder_of(folder);
    up += "../";
  }
  return normal(up + "./" + std::string(path.substr(folder.size())));
}

}  // namespace mapgraft::path
