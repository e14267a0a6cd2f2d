#include "git.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <future>
#include <set>
#include <sstream>

#include "io.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

// Quoted so that the shell passes it on unchanged.
std::string shell_word(const std::string& word) {
#ifdef _WIN32
  if (word.find_first_of("\"%\n") != std::string::npos)
    throw Failure(word + " cannot be passed to git", wrong_call);
  return '"' + word + (word.ends_with('\\') ? "\\\"" : "\"");
#else
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
#endif
}

// What git prints. It tells its own errors, and `failure` then says what they mean here.
std::string run_git(const fs::path& folder, const std::vector<std::string>& words,
                    const std::string& failure) {
  std::string command = "git --no-optional-locks -C " + shell_word(utf8_of(folder));
  for (const std::string& word : words) command += " " + shell_word(word);
#ifdef _WIN32
  FILE* pipe = _wpopen(path_of(command).c_str(), L"rb");
#else
  FILE* pipe = popen(command.c_str(), "r");
#endif
  if (pipe == nullptr) throw Failure("git cannot be started");
  std::string output;
  std::array<char, 1 << 16> block{};
  while (const size_t count = std::fread(block.data(), 1, block.size(), pipe))
    output.append(block.data(), count);
  if (pclose(pipe) != 0) throw Failure(failure);
  return output;
}

std::string without_line_end(std::string line) {
  return line.erase(line.find_last_not_of("\r\n") + 1);
}

std::vector<std::string> records_of(const std::string& output) {
  std::vector<std::string> records;
  std::istringstream stream(output);
  for (std::string record; std::getline(stream, record, '\0');) records.push_back(record);
  return records;
}

// Maps, levels, configs, boards, code and icons. Nothing else is ever read.
bool can_matter(const std::string& path) {
  constexpr std::array<std::string_view, 12> extensions = {".lvl",   ".tile", ".txt",  ".dmm",
                                                           ".jsonc", ".json", ".toml", ".zone",
                                                           ".dm",    ".dme",  ".dmi",  ".png"};
  return std::ranges::count(extensions, extension_of(path)) != 0;
}

fs::path real_path_of(const std::string& path) {
  return fs::weakly_canonical(fs::absolute(path_of(path)));
}

}  // namespace

bool is_kept_by_git(const fs::path& file) {
  const fs::path folder = real_path_of(utf8_of(file.parent_path() / "."));
  fs::path top = folder;
  while (!fs::exists(top / ".git") && top.has_relative_path()) top = top.parent_path();
  return fs::exists(top / ".git") &&
         !run_git(folder, {"--literal-pathspecs", "ls-files", "--", utf8_of(file.filename())},
                  utf8_of(file) + ": this is a link, and git cannot tell whether it keeps it")
              .empty();
}

OlderCheckout checkout_at(const std::string& revision, const std::vector<std::string>& paths) {
  fs::path start = real_path_of(paths[0]);
  while (!is_folder(utf8_of(start)) && start.has_relative_path()) start = start.parent_path();
  const fs::path top = real_path_of(without_line_end(
      run_git(start, {"rev-parse", "--show-toplevel"},
              paths[0] + ": --base needs git, and a path in one of its checkouts")));
  const std::string commit = without_line_end(run_git(
      top, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"},
      fmt::format("git has no commit {}\n  in CI, fetch it first: a checkout is shallow by default",
                  revision)));

  OlderCheckout older{
      utf8_of(fs::proximate(top)), {}, own(mapgraft_files_over_disk(), mapgraft_files_free), {}};
  for (const std::string& path : paths) {
    const fs::path inside = real_path_of(path).lexically_relative(top);
    if (inside.empty() || *inside.begin() == "..")
      throw Failure(fmt::format("{} lies outside the checkout of {}", path, paths[0]), wrong_call);
    older.paths.push_back(utf8_of(inside));
  }
  const auto hide = [&](const std::string& name) {
    if (mapgraft_files_hide(older.files.get(), utf8_of(top / path_of(name)).c_str()) != 0)
      throw last_failure();
  };
  // The old side is the disk with other bytes laid over it, which cannot stand for another link.
  const auto leaves_out_link = [&](const std::string& name, bool is_link) {
    if (is_link && (can_matter(name) || !fs::is_regular_file(top / path_of(name))))
      older.left_out[name] = "it is or was a link, and that link has changed";
    return is_link;
  };
  const std::string unread = "git could not read the commit " + revision;
  // This looks into every folder, so it runs beside the next two.
  auto untracked = std::async([&] {
    return records_of(run_git(top, {"ls-files", "-z", "--others", "--exclude-standard"}, unread));
  });
  const std::vector<std::string> index = records_of(run_git(top, {"ls-files", "-z", "-t"}, unread));
  const std::vector<std::string> changes =
      records_of(run_git(top,
                         {"diff", "--raw", "-z", "--no-abbrev", "--no-renames",
                          "--ignore-submodules=none", commit, "--"},
                         unread));
  for (const std::string& name : untracked.get()) {
    if (name.ends_with('/')) {
      older.left_out[name] = "it is a checkout of its own, which git does not look into";
    } else if (!leaves_out_link(name, fs::is_symlink(top / path_of(name))) && can_matter(name)) {
      hide(name);
    }
  }
  // A sparse checkout has these in its index, and not on the disk.
  std::set<std::string> absent;
  for (const std::string& record : index) {
    if (record.starts_with("S ") && !fs::exists(top / path_of(record.substr(2))))
      absent.insert(record.substr(2));
  }
  // Each change is ":OLD_MODE NEW_MODE OLD_BLOB NEW_BLOB STATUS", and then its path.
  for (size_t i = 0; i + 1 < changes.size(); i += 2) {
    const std::string& name = changes[i + 1];
    std::string old_mode, new_mode, blob;
    std::istringstream(changes[i]) >> old_mode >> new_mode >> blob;
    if (old_mode == ":160000" || new_mode == "160000") {
      older.left_out[name] = "it is a submodule that has changed; compare two checkouts to see how";
      continue;
    }
    if (leaves_out_link(name, old_mode == ":120000" || new_mode == "120000") || !can_matter(name))
      continue;
    if (absent.contains(name)) {
      if (extension_of(name) == ".dmm" || extension_of(name) == ".jsonc" ||
          extension_of(name) == ".toml")
        older.left_out[name] = "it has changed, but lies outside this sparse checkout";
      continue;
    }
    if (old_mode == ":000000") hide(name);
    if (!old_mode.starts_with(":100")) continue;
    const std::string bytes =
        run_git(top, {"cat-file", "--filters", "--path=" + name, blob}, unread);
    if (mapgraft_files_add(older.files.get(), utf8_of(top / path_of(name)).c_str(), bytes.data(),
                           bytes.size()) != 0)
      throw last_failure();
  }
  return older;
}

}  // namespace cli
