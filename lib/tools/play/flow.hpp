// Where things end up that are put into a disposal bin.
#pragma once

#include <map>
#include <set>

#include "tools/play/graph.hpp"

namespace mapgraft {

// The bin on this cell, or its bin or outlet; or null.
const Part* bin_on(const Cell& cell);
const Part* chute_on(const Cell& cell);

// Those of the sorter on this cell, with what its helpers add.
std::vector<std::string_view> mail_tags_on(const Cell& cell);

class Flow {
 public:
  struct End {
    // From worst to best. With `no_trunk`, the bin does not flush at all.
    enum class Kind { no_trunk, spill, loop, bin, outlet } kind;
    Coord at;
    bool is_at_a_trunk = false;

    bool arrives() const { return kind >= Kind::bin; }
    auto operator<=>(const End&) const = default;  // NOLINT(modernize-use-nullptr)
  };
  using Outcome = std::set<End>;  // never empty, and the worst comes first

  explicit Flow(World world) : world_(world) {}

  // A junction that is entered by its outlet sends things both ways. `tag` is "" for rubbish. The
  // cells on the way are added to `path`, if it is not null.
  Outcome follow(Coord bin, std::string_view tag, std::vector<Coord>* path = nullptr);

  uint64_t steps() const { return steps_; }

 private:
  struct Move {
    Coord from;
    Ends side;  // by which it leaves that cell

    auto operator<=>(const Move&) const = default;  // NOLINT(modernize-use-nullptr)
  };
  // Where a run of plain pipes leads: to an end, or into a pipe with three sides.
  struct Stop {
    End end;
    const Part* fork = nullptr;  // on the cell of `end`
    Ends entry = 0;
    std::vector<std::string_view> tags{};
  };

  Stop run_from(Move move, std::vector<Coord>* path);
  const Part* pipe_open_to(Coord at, Ends side) const;
  static Ends exits_of(const Stop& stop, std::string_view tag);

  World world_;
  std::map<Move, Stop> runs_;
  uint64_t steps_ = 0;
};

}  // namespace mapgraft
