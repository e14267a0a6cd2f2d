// Holds a roll against the drawn map, with the models in play/.
#pragma once

#include "tools/check/check_context.hpp"
#include "tools/check/comparison.hpp"

namespace mapgraft {

Cells::Setting setting_of(const CheckContext& context);

class Inspector {
 public:
  explicit Inspector(const CheckContext& context);

  // The variants of a placeholder are held against each other. So if there are any, each trial must
  // be shown to `learn_from` before the first is inspected.
  bool has_placeholders() const { return !placeholders_.empty(); }
  void learn_from(const TrackedRoll& roll);

  // The roll must outlive the result.
  Comparison inspect(const TrackedRoll& roll);

  // Whether another roll has this problem too. It looks only at the sites around it.
  bool has_problem(const TrackedRoll& roll, const Problem& problem);

  Cells cells;

 private:
  using Filling =
      std::vector<std::pair<const Variant*, size_t>>;  // all in one site, with their turns

  // A drawn box that is bare, and that no roll leaves as it is drawn.
  struct Placeholder {
    Box box;  // it holds every variant
    Precedents precedents{};
    std::map<Filling, size_t> fillings{};  // numbered
  };

  void find_placeholders();
  void find_fixed_ways();
  bool is_bare(const ServedSite& served);
  std::vector<Patch> patches_of(const TrackedRoll& roll);
  void add_painted_patches(const TrackedRoll& roll, std::vector<Patch>& patches);

  const CheckContext& context_;
  DrawnMap drawn_;
  Grid<uint8_t> is_in_reach_;                  // of some site
  std::map<Coord, Placeholder> placeholders_;  // by site
};

}  // namespace mapgraft
