// What the commands that change a submap share: finding its operation and its other users, and
// holding the changed project against the old one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/edit/edits.hpp"
#include "tools/search/open_project.hpp"

namespace mapgraft {

// The insertion with this id, or with no id at this position.
const Insertion& find_insertion(OpenProject& open, const std::string& id);

// Each once, however many steps fill it.
std::vector<const PossibleSite*> sites_of(OpenProject& open, const Insertion& insertion);

// The box that a variant of this size would fill at a site, unturned.
Box box_at_site(const OpenProject& open, const Insertion& insertion, const Site& site, Size size);

// Edits a config that the project has read, and makes sure that it is still JSON.
void edit_config(Edits& edits, const Request& request, const std::string& config,
                 const std::function<std::string(const std::string&)>& edit, std::string_view what);

// The other maps of a game that take variants from the same cells of the same files.
class OtherUsers {
 public:
  explicit OtherUsers(OpenProject& open) : open_(open) {}

  // The path of one that has a variant on some of this one's cells.
  std::optional<std::string> find(const Insertion& insertion, const Variant& variant);

  // The cells that they take from a file, as far as `find` has read them.
  std::vector<Box> boxes_in(const Submap& file) const;

 private:
  struct Use {
    std::string map;
    std::optional<Box> box;  // none if the map's config cannot be read
  };

  void read_maps(bool with_modules);
  void read_map(const std::string& map, Options options);

  OpenProject& open_;
  std::set<bool> searches_;
  std::multimap<std::string, Use> by_file_;  // by real path
};

struct RollDifference {
  std::string seed;
  Coord at;
};

// Rolls both projects with the same seeds, and compares their cells but for the markers. It is an
// error if a seed fails only in `after`, or if all fail.
std::optional<RollDifference> find_different_roll(OpenProject& before, OpenProject& after,
                                                  const std::vector<Pick>& old_picks = {},
                                                  const FailedOperations& left_out_after = {});

}  // namespace mapgraft
