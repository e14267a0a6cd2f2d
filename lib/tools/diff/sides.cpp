#include "tools/diff/sides.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "roll/run/config_files.hpp"
#include "tools/import/room_systems.hpp"

namespace mapgraft {
namespace {

// The folder of the game that a path lies in, or else of its repository; or nothing.
std::optional<std::string> top_above(const Files& files, const std::string& path) {
  const std::string folder =
      files.kind(path) == FileKind::folder ? path : std::string(path::folder_of(path));
  if (std::optional<std::string> game = find_dme_folder(files, folder)) return game;
  return find_folder_with(files, folder, ".git");
}

// An old copy of a map may lie alone, and borrow the code of the new one's game.
Permission permission_of(const DiffInput& input, const DiffInput& other, const Options& options) {
  Permission permission = options.permission_for(input.files, input.path);
  if (&input.files == &other.files && input.files.kind(input.path) != FileKind::folder)
    permission.starts.emplace_back(path::folder_of(other.path));
  return permission;
}

bool is_code(const std::string& file) {
  return std::ranges::any_of(std::array{".dm", ".dme", ".dmi", ".png"},
                             [&](const char* it) { return path::has_extension(file, it); });
}

}  // namespace

bool lies_in(const std::string& name, const std::string& folder) {
  return path::is_within(path::normal(path::join("/top", name)),
                         path::normal(path::join("/top", folder)));
}

Sides::Sides(const DiffInput& old_input, const DiffInput& new_input, const Options& options,
             const ChangeScope& scope, CodebaseCache& new_code)
    : old_files_(old_input.files, permission_of(old_input, new_input, options)),
      new_files_(new_input.files, permission_of(new_input, old_input, options)),
      scopes_(scope.paths),
      left_out_(scope.left_out),
      before{old_files_, old_input.path, &old_code_},
      after{new_files_, new_input.path, &new_code},
      are_on_one_disk(&old_input.files == &new_input.files) {
  const auto require_one = [&](const std::string& old_path, const std::string& new_path) {
    if (old_files_.kind(old_path) == FileKind::missing &&
        new_files_.kind(new_path) == FileKind::missing)
      throw Error(ErrorCode::file, {new_path}, "there is no such file, on either side");
  };
  // A map may be on one side alone, if both sides have one path for it.
  for (const DiffInput* input : {&old_input, &new_input}) {
    if (old_input.path != new_input.path && input->files.kind(input->path) == FileKind::missing)
      throw Error(ErrorCode::file, {input->path}, "there is no such file");
  }
  require_one(old_input.path, new_input.path);
  const bool are_folders = new_files_.kind(new_input.path) == FileKind::folder;
  if (are_folders != (old_files_.kind(old_input.path) == FileKind::folder) ||
      (!are_folders && !scopes_.empty()))
    throw Error(ErrorCode::argument, {},
                "a diff is of two maps or of two folders, and only folders have `paths`");
  for (const std::string& it : scopes_)
    require_one(path::join(before.top, it), path::join(after.top, it));
  if (!are_folders) {
    before.top = path::folder_of(old_input.path);
    after.top = path::folder_of(new_input.path);
  }

  // The same part of two checkouts is compared as a part of them, since a map elsewhere may use it.
  const std::optional<std::string> old_top = top_above(old_files_, old_input.path);
  const std::optional<std::string> new_top = top_above(new_files_, new_input.path);
  if (scopes_.empty() && old_top && new_top) {
    const std::string part = DiffSide{new_files_, *new_top}.name_of(new_input.path);
    if (part == DiffSide{old_files_, *old_top}.name_of(old_input.path)) {
      scopes_ = {part};
      before.top = *old_top;
      after.top = *new_top;
    }
  }
  if (scopes_.empty() && are_folders) scopes_ = {"."};

  std::optional<Names> changes = old_input.files.changes_to_disk();
  std::optional<Names> more = new_input.files.changes_to_disk();
  if (!changes || !more) return;
  changes->merge(*more);
  if (std::ranges::none_of(*changes, is_code)) before.codebases = after.codebases;
  if (old_files_.real(before.top) != new_files_.real(after.top)) return;
  have_same_code = before.codebases == after.codebases;
  may_differ_ = std::move(changes);
}

bool Sides::is_in_scope(const std::string& name) const {
  return std::ranges::any_of(scopes_,
                             [&](const std::string& scope) { return lies_in(name, scope); });
}

bool Sides::has_no_change_out_of_scope() const {
  const std::string top = new_files_.real(after.top);
  return may_differ_ && std::ranges::all_of(*may_differ_, [&](const std::string& real) {
           return is_in_scope(path::relative(real, top));
         });
}

bool Sides::is_named_outright(const std::string& name) const {
  return std::ranges::any_of(scopes_,
                             [&](const std::string& scope) { return path::normal(scope) == name; });
}

// Only a change to a config, to the rules or to a list of rooms can take a map's variants away.
bool Sides::has_same_maps_with_variants() const {
  return may_differ_ && std::ranges::none_of(*may_differ_, [&](const std::string& file) {
           return path::has_extension(file, ".jsonc") || path::has_extension(file, ".json") ||
                  path::has_extension(file, ".toml") || new_files_.kind(file) == FileKind::missing;
         });
}

// A submap may lie anywhere in its game, so all of the game is searched for the maps that use it.
Names Sides::find_maps_with_variants(const Options& options, bool wants_all,
                                     Warnings& warnings) const {
  Names maps;
  for (const DiffSide* side : {&before, &after}) {
    if (side == &before && has_same_maps_with_variants()) continue;
    Options its_options = reading_game_into(options, *side->codebases);
    its_options.is_confined = true;
    Names folders;
    for (const std::string& scope : scopes_) {
      const std::optional<std::string> game =
          find_dme_folder(side->files, path::join(side->top, scope));
      folders.insert(game && !side->name_of(*game).starts_with("..") ? *game : side->top);
    }
    for (const std::string& folder : folders) {
      for (const std::string& map :
           find_maps(side->files, folder, its_options, wants_all, warnings)) {
        if (path::has_extension(map, ".dmm")) maps.insert(side->name_of(map));
      }
    }
  }
  return maps;
}

}  // namespace mapgraft
