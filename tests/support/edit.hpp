// One edit to a small map, checked both as a plain change and as a variant.
#pragma once

#include "support/room.hpp"

namespace mapgraft::test {

struct Edit {
  Rows before;
  Rows after;  // of the same size
  Legend more{};
  std::string code{};  // of the game, or "" for none

  Project project() const {
    Project made;
    return code.empty() ? made : made.add("game.dme", code);
  }
  std::string text_of(const Rows& rows) const {
    return draw(rows, Room{{}, {}, {}, more}.legend());
  }

  Answer as_change(const std::string& options = "") const {
    const Project files = project().add("old.dmm", text_of(before)).add("map.dmm", text_of(after));
    return Answer(mapgraft_check_change(nullptr, files.files(), "old.dmm", files.files(), "map.dmm",
                                        ("{" + options + "}").c_str()));
  }

  // The variant is the least box that holds all that differs.
  Answer as_variant() const {
    const auto height = static_cast<size_t>(std::ranges::find(before, "") - before.begin());
    std::optional<Box> box;
    for (size_t row = 0; row < before.size(); ++row) {
      for (size_t x = 0; x < before[row].size(); ++x) {
        const Box cell{{static_cast<int>(x + 1), static_cast<int>(height - row % (height + 1)),
                        static_cast<int>(row / (height + 1) + 1)},
                       {}};
        if (before[row][x] != after[row][x]) box = box ? box->united(cell) : cell;
      }
    }
    const Box piece = box.value_or(Box{});
    Rows variant;
    for (int z = piece.corner.z; z <= piece.far_corner().z; ++z) {
      if (!variant.empty()) variant.emplace_back();
      for (int y = piece.far_corner().y; y >= piece.corner.y; --y) {
        const size_t row = static_cast<size_t>(z) * (height + 1) - 1 - static_cast<size_t>(y);
        variant.push_back(after[row].substr(static_cast<size_t>(piece.corner.x - 1),
                                            static_cast<size_t>(piece.size.x)));
      }
    }
    return project()
        .add("map.dmm", text_of(before))
        .add("v.dmm", text_of(variant))
        .config(
            fmt::format(R"({{"type": "Place", "submaps_dmm": "v.dmm", "at": [{}], "chance": 90}})",
                        piece.corner.text()))
        .check();
  }

  // The names of the warnings of both checks, if they agree; or else "CHANGE | VARIANT". Types that
  // the code lacks are passed over.
  std::string warnings() const {
    const auto names_of = [](const Answer& answer) {
      std::vector<std::string> names;
      for (const Json& finding : (answer.report / "findings").items) {
        const std::string name = (finding / "name").text;
        if (!name.starts_with("unknown-") && !is_among(name, names)) names.push_back(name);
      }
      return joined(names, " ");
    };
    const std::string of_change = names_of(as_change()), of_variant = names_of(as_variant());
    return of_change == of_variant ? of_change : of_change + " | " + of_variant;
  }

  // The same, with another new side.
  std::string operator()(Rows rows) const {
    return Edit{before, std::move(rows), more, code}.warnings();
  }
};

}  // namespace mapgraft::test
