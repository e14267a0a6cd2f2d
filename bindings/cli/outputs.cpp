#include "outputs.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <filesystem>

#include "git.hpp"
#include "interrupts.hpp"
#include "io.hpp"

namespace cli {

namespace {

namespace fs = std::filesystem;

bool is_standard_output(const std::string& target) { return target.empty() || target == "-"; }

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

bool is_device(const std::string& target) {
  std::error_code ignored;
  return fs::is_character_file(path_of(target), ignored);
}

void require_not_input(const std::string& target, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (!input.empty() && is_same_file(target, input))
      throw Failure(target + ": this is one of the inputs, so it is not overwritten", wrong_call);
  }
}

void require_no_link(const std::string& target, Naming naming) {
  if (naming == Naming::by_command && is_link(path_of(target)))
    throw Failure(target +
                  ": this is a link, so nothing is written\n  remove it, or name another place");
}

void write_now(const std::string& target, std::string_view bytes) {
  if (is_standard_output(target)) return print(bytes);
  if (mapgraft_save(target.c_str(), bytes.data(), bytes.size()) != 0) throw last_failure();
}

}  // namespace

void require_not_source(const std::string& target, std::string_view what,
                        std::string_view its_extension) {
  constexpr std::array<std::string_view, 6> sources = {".dmm", ".lvl", ".dme",
                                                       ".dm",  ".dmi", ".toml"};
  std::error_code ignored;
  for (const std::string& path : {target, utf8_of(fs::canonical(path_of(target), ignored))}) {
    const std::string extension = extension_of(path);
    const bool is_config = extension == ".jsonc" && (path_of(path).filename() == "mapgraft.jsonc" ||
                                                     exists(with_extension(path, ".dmm")));
    const bool is_types_file = path_of(path).filename() == "mapgraft.types.json";
    if (extension == its_extension ||
        (!is_config && !is_types_file && std::ranges::count(sources, extension) == 0))
      continue;
    throw Failure(fmt::format("{} is not overwritten or made: a {} is no place for {}", target,
                              is_types_file ? "types file" : extension, what),
                  wrong_call);
  }
}

void require_same_kind(const std::string& target, std::string_view what, std::string_view key) {
  constexpr size_t reach = 128;
  require_not_source(target, what);
  if (is_standard_output(target) || !exists(target) || is_device(target)) return;
  // Its start may also be that of a merge conflict, or be in UTF-16.
  std::string start(Result(mapgraft_read(nullptr, target.c_str())).text().substr(0, 2 * reach));
  std::erase(start, '\0');
  if (start.empty() || start.find(fmt::format("\"{}\"", key)) < reach) return;
  throw Failure(fmt::format("{}: this is not {}, so it is not overwritten", target, what),
                wrong_call);
}

void require_own_folder(const std::string& folder) {
  fs::path way;
  for (const fs::path& name : path_of(folder)) {
    if (is_link(way /= name) && is_kept_by_git(way)) {
      throw Failure(utf8_of(way) +
                    ": this is a link that git keeps, so nothing is written\n  name the folder "
                    "that it leads to");
    }
  }
}

Outputs::Outputs(std::vector<std::string> inputs)
    : inputs_(std::move(inputs)), files_(own(mapgraft_files_over_disk(), mapgraft_files_free)) {}

void Outputs::add_inputs(const std::vector<std::string>& inputs) {
  inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
}

void Outputs::add(const std::string& target, std::string_view bytes, Naming naming) {
  require_no_link(target, naming);
  if (is_standard_output(target) || is_device(target)) {
    streams_.emplace_back(target, bytes);
    return;
  }
  const std::string folder = utf8_of(path_of(target).parent_path());
  if (naming == Naming::by_user && !folder.empty() && is_absent(folder))
    throw Failure(target + ": cannot write this: no such file or folder");
  targets_.push_back(target);
  if (mapgraft_files_add(files_.get(), target.c_str(), bytes.data(), bytes.size()) != 0)
    throw last_failure();
}

void Outputs::save() {
  std::ranges::sort(inputs_);
  inputs_.erase(std::unique(inputs_.begin(), inputs_.end()), inputs_.end());
  for (const std::string& target : targets_) require_not_input(target, inputs_);
  for (const auto& [target, bytes] : streams_) write_now(target, bytes);
  const SaveInProgress saving;
  if (mapgraft_files_save(files_.get()) != 0) throw last_failure();
}

void write_output(const std::string& target, std::string_view bytes,
                  const std::vector<std::string>& inputs, Naming naming) {
  if (is_standard_output(target)) return print(bytes);
  require_no_link(target, naming);
  require_not_input(target, inputs);
  const SaveInProgress saving;
  write_now(target, bytes);
}

}  // namespace cli
