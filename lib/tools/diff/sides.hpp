// The two sides of a change, and the files and maps that it touches.
#pragma once

#include "base/rooted_files.hpp"
#include "tools/diff/side.hpp"

namespace mapgraft {

using Names = std::set<std::string>;

// Both are paths from the top.
bool lies_in(const std::string& name, const std::string& folder);

class Sides {
 public:
  Sides(const DiffInput& old_input, const DiffInput& new_input, const Options& options,
        const ChangeScope& scope, CodebaseCache& new_code);

  // Two maps of different names may be compared, and then there is nothing to search for.
  bool are_two_maps() const { return scopes_.empty(); }
  bool is_in_scope(const std::string& name) const;
  bool is_named_outright(const std::string& name) const;

  bool has_no_change_out_of_scope() const;  // is known

  // Those that can bear on a map. What cannot be read or listed goes into `not_compared`.
  Names find_changed_files(std::vector<NotCompared>& not_compared) const;
  // With `wants_all`, those with none too.
  Names find_maps_with_variants(const Options& options, bool wants_all, Warnings& warnings) const;

 private:
  std::vector<std::string> files_to_compare(const DiffSide& side, Warnings& left_out) const;
  bool has_same_maps_with_variants() const;

  RootedFiles old_files_;
  RootedFiles new_files_;
  CodebaseCache old_code_;           // unless it is the same as the new
  std::vector<std::string> scopes_;  // paths from the top of both sides
  std::vector<NotCompared> left_out_;
  std::optional<Names> may_differ_;  // real paths, if it is known that no other file does

 public:
  DiffSide before;
  DiffSide after;
  bool are_on_one_disk;         // or in one set of files
  bool have_same_code = false;  // is known
};

}  // namespace mapgraft
