// How an atom is drawn. A look is plain data, so that the page can draw from the same ones.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "map/atom.hpp"
#include "map/geometry.hpp"
#include "tools/draw/render/sprite.hpp"

namespace mapgraft {

// The neighbours that a look joins. A corner counts only if both of its sides join too.
using Joins = uint8_t;

namespace joins {
constexpr Joins north = 1, south = 2, east = 4, west = 8, sides = 15;
constexpr Joins north_east = 16, south_east = 32, south_west = 64, north_west = 128, all = 255;
}  // namespace joins

struct Neighbour {
  Joins bit;
  Step step;
  Joins needs;   // the sides that must join first
  Joins facing;  // the neighbour's side that must be on offer
};
inline constexpr std::array<Neighbour, 8> neighbours = {{
    {joins::north, {0, 1}, 0, joins::south},
    {joins::south, {0, -1}, 0, joins::north},
    {joins::east, {1, 0}, 0, joins::west},
    {joins::west, {-1, 0}, 0, joins::east},
    {joins::north_east, {1, 1}, joins::north | joins::east, joins::sides},
    {joins::south_east, {1, -1}, joins::south | joins::east, joins::sides},
    {joins::south_west, {-1, -1}, joins::south | joins::west, joins::sides},
    {joins::north_west, {-1, 1}, joins::north | joins::west, joins::sides},
}};

// A kind of thing that can be joined: a smoothing group, a type, or a layer of cables.
using JoinGroup = uint32_t;

struct Look {
  struct Offer {
    JoinGroup group;
    Joins sides = joins::sides;
  };

  // Looks are drawn by plane, then by layer, then in the map's order.
  int plane = 0;
  float layer = 0;
  Step offset{};                        // in pixels east and north
  Step size{cell_pixels, cell_pixels};  // that its sprites can have

  bool is_wiring = false;  // it is left out on a cell that hides wiring, unless wiring is asked for
  bool hides_wiring = false;
  bool is_area_border = false;

  // It joins each neighbour within `reach` that offers one of the groups that it wants.
  std::vector<Offer> offers{};
  std::vector<JoinGroup> wants{};
  Joins reach = 0;
  bool joins_edge = false;  // of the map

  std::function<const Sprite*(Joins)> draw{};  // it may give null
};

struct AtomLooks {
  enum class Outcome {
    hidden,
    drawn,
    stood_in
  };  // the last: by the schematic, for want of a sprite

  std::vector<Look> looks{};
  Outcome outcome = Outcome::hidden;
};

// Gives the looks of atoms, and works out each once. They last as long as it does.
class LookSource {
 public:
  LookSource() = default;
  LookSource(const LookSource&) = delete;
  LookSource& operator=(const LookSource&) = delete;
  virtual ~LookSource() = default;

  const AtomLooks& of(const Atom& atom);

  // A sprite that a look has given has no pixels until this is called, so that each icon is decoded
  // once. If an icon turns out to be damaged, this forgets all looks and gives false: ask again.
  virtual bool finish_sprites() { return true; }

 protected:
  virtual AtomLooks work_out(const Atom& atom) = 0;

  // The sprite with this name, which `draw` makes the first time.
  const Sprite* sprite_named(const std::string& name, const std::function<void(Sprite&)>& draw);
  void forget_looks() { looks_.clear(); }

 private:
  template <class Value>
  using ByText = std::unordered_map<std::string, Value, TextHash, std::equal_to<>>;

  ByText<AtomLooks> looks_;
  ByText<Sprite> sprites_;
};

// The group with this name. Each kind of name must have a prefix of its own.
inline JoinGroup group_named(std::string_view name) {
  return static_cast<JoinGroup>(hash_of(name));
}

}  // namespace mapgraft
