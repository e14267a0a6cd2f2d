#include "base/lookup.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

enum class Case { exact, any };

// The entries of `folder` that one part of a name stands for.
std::vector<std::string> entries_for(const Files& files, const std::string& folder,
                                     std::string_view part, Case letters) {
  const bool pattern = contains(part, "*");
  if (!pattern && files.kind(path::join(folder, part)) != FileKind::missing) {
    return {std::string(part)};
  }
  if ((!pattern && letters == Case::exact) || files.kind(folder) != FileKind::folder) return {};
  if (!pattern)
    return files.may_read(folder) ? files.list_like(folder, part) : std::vector<std::string>();
  std::vector<std::string> names = files.list(folder);
  std::erase_if(names, [&](const std::string& name) {
    const bool fits =
        letters == Case::exact ? matches(part, name) : matches(lower_case(part), lower_case(name));
    return !fits || is_backup_or_output(name);
  });
  return names;
}

std::vector<std::string> expand(const Files& files, const std::string& folder,
                                std::string_view name, Case letters, Warnings& warnings) {
  const std::string whole = path::join(folder, name);
  if (!contains(name, "*") && letters == Case::exact) {
    const FileKind kind = files.kind(whole);
    if (kind == FileKind::missing || kind == FileKind::broken_link) return {};
    return {whole};
  }
  Budget visited(limits::steps, "files and folders for one pattern");
  std::vector<std::string> found = {name.starts_with('/')     ? "/"
                                    : path::is_absolute(name) ? ""
                                                              : folder};
  for (const std::string_view part : split(name, '/')) {
    if (part.empty()) continue;
    std::vector<std::string> deeper;
    for (const std::string& above : found) {
      for (const std::string& entry : entries_for(files, above, part, letters)) {
        visited.charge(1);
        deeper.push_back(path::join(above, entry));
      }
    }
    found = std::move(deeper);
  }
  std::erase_if(found, [&](const std::string& match) {
    const FileKind kind = files.kind(match);
    if (kind == FileKind::broken_link)
      warnings.add({match}, "this is a broken link, so it is left out", "link");
    return kind != FileKind::file;
  });
  return found;
}

bool is_project_top(const Files& files, const std::string& folder) {
  if (files.kind(folder) != FileKind::folder) return true;
  const std::vector<std::string> names = files.list(folder);
  return std::ranges::any_of(names, [](const std::string& name) {
    return name == ".git" || name == rules_file_name || path::has_extension(name, ".dme");
  });
}

std::vector<std::string> find_from(const Files& files, const std::string& folder,
                                   const std::string& name, const Location& where,
                                   Warnings& warnings) {
  std::vector<std::string> found = expand(files, folder, name, Case::exact, warnings);
  if (!found.empty()) return found;
  found = expand(files, folder, name, Case::any, warnings);
  if (found.size() > 1 && !contains(name, "*")) {
    throw Error(ErrorCode::file, where,
                fmt::format("{} differs only in letter case from both {} and {}", in_quotes(name),
                            found[0], found[1]),
                "spell the name as the file does");
  }
  if (!found.empty()) {
    warnings.add(
        where,
        fmt::format("{} differs in letter case from the file, {}", in_quotes(name), found[0]),
        "case " + in_quotes(name));
  }
  return found;
}

// A folder that may not be listed has none.
std::vector<std::string> names_in(const Files& files, const std::string& folder,
                                  std::string_view extension) {
  try {
    std::vector<std::string> names = files.list(folder);
    std::erase_if(names, [&](const std::string& name) {
      return !path::has_extension(name, extension) || is_backup_or_output(name) ||
             files.kind(path::join(folder, name)) == FileKind::folder;
    });
    return names;
  } catch (const Error&) {
    return {};
  }
}

// Lists the files under a folder. Linked folders wait until the real ones are done, so that a
// folder that can be reached both ways is listed under its real name.
class FolderWalk {
 public:
  FolderWalk(const Files& files, Warnings& warnings) : files_(files), warnings_(warnings) {}

  std::vector<std::string> run(const std::string& top) {
    const std::string real_top = files_.real(top);
    visit(top, real_top);
    for (; !links_.empty(); links_.pop_front()) {
      const auto& [link, target] = links_.front();
      // A link to a folder above the top would take in files that nobody asked for.
      if (path::is_within(real_top, target)) continue;
      if (files_.may_read(link)) {
        visit(link, target);
      } else {
        warnings_.add({link}, "this linked folder is outside the root, so it is left out", "link");
      }
    }
    // Sorted part by part, so that a folder's files stay together.
    std::ranges::sort(found_, [](const std::string& a, const std::string& b) {
      const auto rank = [](char c) { return c == '/' ? 0 : static_cast<unsigned char>(c); };
      return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                          [&](char x, char y) { return rank(x) < rank(y); });
    });
    return std::move(found_);
  }

 private:
  void visit(const std::string& folder, const std::string& real) {
    if (!visited_.insert(real).second) return;
    for (const auto& [name, is_plain_file] : files_.entries(folder)) {
      const std::string entry = path::join(folder, name);
      if (is_plain_file || files_.kind(entry) != FileKind::folder) {
        found_.push_back(entry);
      } else if (!name.starts_with('.')) {
        const std::string target = files_.real(entry);
        if (target == path::join(real, name)) {
          visit(entry, target);
        } else {
          links_.emplace_back(entry, target);
        }
      }
    }
  }

  const Files& files_;
  Warnings& warnings_;
  std::set<std::string> visited_;                          // real paths
  std::deque<std::pair<std::string, std::string>> links_;  // each with its real path
  std::vector<std::string> found_;
};

}  // namespace

std::vector<std::string> find_files(const Files& files, const std::string& folder,
                                    std::string_view name, const Location& where,
                                    Warnings& warnings) {
  const std::string wanted = path::with_slashes(name);
  if (wanted.empty() || wanted.find('\0') != nowhere) {
    throw Error(ErrorCode::config, where, fmt::format("{} is not a file's name", in_quotes(name)));
  }
  std::vector<std::string> found = find_from(files, folder, wanted, where, warnings);
  if (!found.empty()) return found;

  const std::string start = files.real(folder);
  for (std::string above = start; !path::is_absolute(wanted) && !is_project_top(files, above);) {
    const std::string next(path::folder_of(above));
    if (next == above || !files.may_read(next)) break;
    above = next;
    found = find_from(files, above, wanted, where, warnings);
    if (found.empty()) continue;
    for (std::string& match : found) {
      match = path::join(folder, path::relative(path::normal(match), start));
    }
    warnings.add(where,
                 fmt::format("{} is not in the map's folder; it was found from {} instead",
                             in_quotes(name), in_quotes(path::relative(above, start))),
                 "elsewhere " + in_quotes(name));
    return found;
  }
  throw Error(ErrorCode::file, where,
              fmt::format("there is no file {} in the map's folder or above it", in_quotes(name)),
              fmt::format("it was looked for first at {}", path::join(folder, wanted)));
}

std::optional<std::string> find_in_any_case(const Files& files, const std::string& folder,
                                            std::string_view name) {
  if (contains(name, "*")) return std::nullopt;
  Warnings unused;
  const std::vector<std::string> found = expand(files, folder, name, Case::any, unused);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::vector<std::string> match_files(const Files& files, std::string_view pattern) {
  Warnings unused;
  return expand(files, "", path::with_slashes(pattern), Case::exact, unused);
}

bool is_backup_or_output(std::string_view name) {
  const auto endings = {
      ".mapmanipout.dmm", "~", ".bak", ".backup", ".orig", ".rej", ".swp", ".tmp"};
  return name.starts_with('.') || std::ranges::any_of(endings, [&](const char* ending) {
           return path::has_extension(name, ending);
         });
}

std::optional<std::string> find_folder_with(const Files& files, const std::string& folder,
                                            std::string_view name) {
  const auto has_it = [&](const std::string& it) {
    return files.kind(path::join(it, name)) != FileKind::missing;
  };
  return find_folder_above(files, folder, has_it);
}

std::string find_above(const Files& files, const std::string& folder, std::string_view name) {
  const std::optional<std::string> above = find_folder_with(files, folder, name);
  return above && files.may_read(*above) ? path::join(*above, name) : "";
}

std::optional<std::string> find_folder_above(const Files& files, const std::string& folder,
                                             const std::function<bool(const std::string&)>& test) {
  for (std::string above = files.absolute(folder);; above = path::folder_of(above)) {
    if (test(above)) {
      return path::is_absolute(folder) ? above
                                       : path::normal(path::relative(above, files.absolute("")));
    }
    if (above == path::folder_of(above)) return std::nullopt;
  }
}

std::vector<std::string> dmes_in(const Files& files, const std::string& folder) {
  return names_in(files, folder, ".dme");
}

std::optional<std::string> find_game_folder(const Files& files, const std::string& folder) {
  return find_folder_above(files, folder, [&](const std::string& it) {
    return !dmes_in(files, it).empty() || !names_in(files, it, ".dmb").empty();
  });
}

std::optional<std::string> find_dme_folder(const Files& files, const std::string& folder) {
  return find_folder_above(files, folder,
                           [&](const std::string& it) { return !dmes_in(files, it).empty(); });
}

std::vector<std::string> files_under(const Files& files, const std::string& folder,
                                     Warnings& warnings) {
  return FolderWalk(files, warnings).run(folder);
}

}  // namespace mapgraft
