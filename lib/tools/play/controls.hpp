// What ties an atom to others by name: the ids of its links, its access and its mail tags.
#pragma once

#include <string>
#include <vector>

#include "tools/play/atom_values.hpp"

namespace mapgraft {

constexpr std::string_view default_id = "1";  // which many types have if they are given none

// Each value is in DM notation, so "1" is not 1.
struct Controls {
  Linking linking = Linking::none;
  std::vector<std::string> ids{};        // those by which `linking` links it
  std::vector<std::string> other_ids{};  // in other vars, which a control may look for too
  bool lacks_id = false;                 // neither the map nor the code gives it one of its own
  bool has_id_of_its_type = false;       // the map does not set it
  std::string camera_tag{};

  std::vector<std::string> access{};  // what a door asks for, or the path of a helper that sets it

  bool sorts_mail = false;
  std::vector<std::string> mail_tags{};

  bool has_any_id() const { return !ids.empty() || !other_ids.empty(); }
};

Controls controls_of(const AtomValues& atom);

}  // namespace mapgraft
