// How an atom is drawn. A look is plain data, so that the page can draw from the same ones.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "map/atom.hpp"
#include "map/compass.hpp"
#include "tools/draw/render/sprite.hpp"

namespace mapgraft {

// The neighbours that a look joins, as `Ends`. A corner counts only if both of its sides join too.
using Joins = uint8_t;
constexpr Joins all_around = 255;

struct Neighbour {
  Joins bit;
  Step step;
  Joins needs;   // the sides that must join first
  Joins facing;  // the neighbour's side that must be on offer
};
inline constexpr std::array<Neighbour, 8> neighbours = {{
    {ends::north, {0, 1}, 0, ends::south},
    {ends::south, {0, -1}, 0, ends::north},
    {ends::east, {1, 0}, 0, ends::west},
    {ends::west, {-1, 0}, 0, ends::east},
    {ends::north_east, {1, 1}, ends::north | ends::east, ends::sides},
    {ends::south_east, {1, -1}, ends::south | ends::east, ends::sides},
    {ends::south_west, {-1, -1}, ends::south | ends::west, ends::sides},
    {ends::north_west, {-1, 1}, ends::north | ends::west, ends::sides},
}};

// A kind of thing that can be joined: a smoothing group, a type, or a layer of cables.
using JoinGroup = uint32_t;

struct Look {
  struct Offer {
    JoinGroup group;
    Joins sides = ends::sides;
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

  const AtomLooks& of(const Atom& atom) {
    return cached(looks_, atom.text, [&] { return work_out(atom); });
  }

  // A sprite that a look has given has no pixels until this is called, so that each icon is decoded
  // once. If an icon turns out to be damaged, this forgets all looks and gives false: ask again.
  virtual bool finish_sprites() { return true; }

 protected:
  virtual AtomLooks work_out(const Atom& atom) = 0;

  // The sprite with this name, which `draw` makes the first time.
  const Sprite* sprite_named(const std::string& name, const std::function<void(Sprite&)>& draw) {
    const auto [known, is_new] = sprites_.try_emplace(name);
    if (is_new) draw(known->second);
    return &known->second;
  }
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
