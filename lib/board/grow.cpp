// Grows a layout from a deck, one board at a free door at a time.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "board/layout.hpp"

namespace mapgraft {
namespace {

bool is_corridor(const Board& board) { return board.sub_type == "corridor"; }
bool is_objective(const Board& board) { return board.sub_type == "objective-room"; }
bool is_plain_room(const Board& board) { return !is_corridor(board) && !is_objective(board); }

class LayoutGrower {
 public:
  LayoutGrower(const std::vector<Board>& deck, std::optional<Size> room, Dice& dice, Budget& work)
      : deck_(deck), room_(room), dice_(dice), work_(work), used_(deck.size()) {}

  // Gives nothing if no free door can take another board.
  std::optional<Layout> grow(int plain_rooms, bool with_objective) {
    for (int i = 0; i < plain_rooms + (with_objective ? 1 : 0); ++i) {
      const auto kind = i < plain_rooms ? is_plain_room : is_objective;
      constexpr int corridor_percent = 60;
      if (layout_ && dice_.percent(corridor_percent)) add(is_corridor);
      // Where no room fits, a corridor may lead to a place where one does.
      constexpr int detours = 4;
      for (int tries = 0; !add(kind); ++tries) {
        if (tries == detours || !layout_ || !add(is_corridor)) return std::nullopt;
      }
    }
    return std::move(layout_);
  }

 private:
  std::vector<size_t> shuffled(size_t count) {
    work_.charge(count * 16);
    std::vector<size_t> order(count);
    std::iota(order.begin(), order.end(), size_t{0});
    dice_.shuffle(order);
    return order;
  }

  bool fits(Size size) const { return !room_ || size.fits_in(*room_); }

  bool add(bool (*kind)(const Board&)) {
    for (const size_t card : shuffled(deck_.size())) {
      const Board& board = deck_[card];
      if (!kind(board) || (board.unique && used_[card]) ||
          !(layout_ ? attach(board) : start(board))) {
        continue;
      }
      used_[card] = true;
      return true;
    }
    return false;
  }

  bool start(const Board& board) {
    for (const size_t quarters : shuffled(4)) {
      if (!layout_ && fits(Turn::numbered(quarters).of(board.tiles.size()))) {
        layout_.emplace(board, Turn::numbered(quarters));
      }
    }
    return layout_.has_value();
  }

  // The newest board's doors come first, so that corridors lead somewhere.
  bool attach(const Board& board) {
    if (!layout_) return false;
    Layout& layout = *layout_;
    std::vector<size_t> doors = shuffled(layout.free_doors().size());
    std::stable_partition(doors.begin(), doors.end(), [&](size_t door) {
      return layout.free_doors()[door].board + 1 == layout.boards().size();
    });
    for (const size_t door : doors) {
      constexpr uint64_t cost_of_a_tile = 64;
      work_.charge(board.tiles.size().cells() * cost_of_a_tile * (board.doors.size() + 1));
      std::vector<Layout::Join> joins = layout.joins(door, board);
      std::erase_if(joins, [&](const Layout::Join& join) {
        return !fits(layout.bounds().united(join.box).size);
      });
      if (joins.empty()) continue;
      layout.join(board, joins[dice_.index(joins.size())]);
      return true;
    }
    return false;
  }

  const std::vector<Board>& deck_;
  std::optional<Size> room_;
  Dice& dice_;
  Budget& work_;
  std::vector<bool> used_;
  std::optional<Layout> layout_;
};

void require_sound_deck(const std::vector<Board>& deck, int plain_rooms) {
  int supply = 0;
  for (const Board& board : deck) {
    if (board.doors.empty()) {
      throw Error(ErrorCode::config, board.where,
                  fmt::format("the board {} has no door", in_quotes(board.name)),
                  "a door is two IO tiles side by side on an outer edge");
    }
    if (is_in_parts(board)) {
      throw Error(
          ErrorCode::config, board.where,
          fmt::format(
              "blank tiles cut the board {} in parts, so a dungeon with it is not connected",
              in_quotes(board.name)));
    }
    if (is_plain_room(board)) {
      supply = std::min(supply + (board.unique ? 1 : plain_rooms), plain_rooms);
    }
  }
  if (supply < plain_rooms) {
    throw Error(ErrorCode::pool, {},
                fmt::format("the layout needs {} that are neither corridors nor objectives, and "
                            "the deck can give only {}",
                            count_of(static_cast<uint64_t>(plain_rooms), "room"), supply),
                "ask for fewer rooms, or add a board that is not unique");
  }
}

}  // namespace

Layout grow_layout(const std::vector<Board>& deck, int rooms, std::optional<Size> room, Dice& dice,
                   Budget& work) {
  require_within(static_cast<uint64_t>(rooms), limits::layout_rooms, "rooms in a layout");
  const bool with_objective = std::ranges::any_of(deck, is_objective);
  const int plain_rooms = rooms - (with_objective ? 1 : 0);
  require_sound_deck(deck, plain_rooms);
  constexpr int attempts = 200;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (auto layout = LayoutGrower(deck, room, dice, work).grow(plain_rooms, with_objective)) {
      return std::move(*layout);
    }
  }
  throw Error(ErrorCode::pool, {},
              fmt::format("no layout of {} {}was found in {} attempts",
                          count_of(static_cast<uint64_t>(rooms), "room"),
                          room ? "that fits its space " : "", attempts),
              "ask for fewer rooms, give it more space, or add boards with more doors");
}

}  // namespace mapgraft
