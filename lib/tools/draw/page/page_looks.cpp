// The looks of the page's atoms, with all their sprites in one atlas.
#include "tools/draw/page/page_atoms.hpp"

#include "tools/draw/render/painters.hpp"
#include "tools/png/writer.hpp"

namespace mapgraft {
namespace {

class Atlas {
 public:
  size_t number_of(const Sprite* sprite) {
    const auto [known, is_new] = numbers_.try_emplace(sprite, sprites_.size());
    if (is_new) sprites_.push_back(sprite);
    return known->second;
  }

  // Sprites go on shelves, the tallest first.
  void write(JsonWriter& json) const {
    std::multimap<int, size_t, std::greater<>> by_height;
    int64_t pixels = 0;
    int width = 256;
    for (size_t i = 0; i < sprites_.size(); ++i) {
      const Image& image = sprites_[i]->image;
      by_height.emplace(image.height, i);
      pixels += static_cast<int64_t>(image.pixels.size());
      while (width < image.width || int64_t{width} * width < pixels) width *= 2;
    }
    std::vector<Step> places(sprites_.size());
    Step next;
    int bottom = 1;
    for (const auto& [height, i] : by_height) {
      if (next.x + sprites_[i]->image.width > width) next = {0, bottom};
      places[i] = next;
      next.x += sprites_[i]->image.width;
      bottom = std::max(bottom, next.y + height);
    }
    Image sheet(width, bottom);
    json.key("sprites").begin_list();
    for (size_t i = 0; i < sprites_.size(); ++i) {
      const Sprite& it = *sprites_[i];
      draw_over(sheet, it.image, places[i].x, places[i].y, true);
      json.begin_list()
          .value(places[i].x)
          .value(places[i].y)
          .value(it.image.width)
          .value(it.image.height);
      json.value(it.left).value(it.top);
      if (!it.glyph.empty()) json.value(it.glyph);
      json.end_list();
    }
    png::Writer writer(sheet.width, sheet.height, png::Writer::Kind::with_alpha);
    for (int y = 0; y < sheet.height; ++y) writer.add_row(sheet.row(y));
    json.end_list().field("atlas", base64_of(writer.finish()));
  }

 private:
  std::map<const Sprite*, size_t> numbers_;
  std::vector<const Sprite*> sprites_;
};

bool can_come(Joins joined, Joins reach) {
  return (joined & ~reach) == 0 && std::ranges::all_of(neighbours, [&](const Neighbour& it) {
           return (joined & it.bit) == 0 || (joined & it.needs) == it.needs;
         });
}

// `groups` numbers those that some look wants. An offer of any other is left out.
std::string json_of_look(const Look& look, const std::map<JoinGroup, size_t>& groups,
                         Atlas& atlas) {
  JsonWriter json;
  json.begin_object().field("plane", look.plane).field("layer", static_cast<double>(look.layer));
  if (look.offset != Step{}) json.field("east", look.offset.x).field("north", look.offset.y);
  for (const auto& [name, is_set] : {std::pair("isWiring", look.is_wiring),
                                     {"hidesWiring", look.hides_wiring},
                                     {"isAreaBorder", look.is_area_border},
                                     {"joinsEdge", look.joins_edge}}) {
    if (is_set) json.field(name, true);
  }
  json.key("offers").begin_object();
  for (const Look::Offer& offer : look.offers) {
    if (const auto group = groups.find(offer.group); group != groups.end())
      json.field(std::to_string(group->second), offer.sides);
  }
  json.end_object();
  if (look.reach != 0) {
    json.field("reach", look.reach).key("wants").begin_list();
    for (const JoinGroup group : look.wants) json.value(groups.at(group));
    json.end_list();
  }
  json.key("sprites").begin_object();
  for (int joined = 0; joined <= look.reach; ++joined) {
    const Sprite* sprite = can_come(static_cast<Joins>(joined), look.reach)
                               ? look.draw(static_cast<Joins>(joined))
                               : nullptr;
    if (sprite != nullptr) json.field(std::to_string(joined), atlas.number_of(sprite));
  }
  return json.end_object().end_object().take();
}

std::string style_of(const PageAtoms& atoms, LookSource& source, Atlas& atlas) {
  std::vector<const AtomLooks*> by_atom(atoms.size());
  std::map<JoinGroup, size_t> groups;
  for (size_t number = 0; number < atoms.size(); ++number) {
    if (!atoms.is_shown(number)) continue;
    by_atom[number] = &source.of(atoms.atom(number));
    for (const Look& look : by_atom[number]->looks) {
      for (const JoinGroup group : look.wants) groups.try_emplace(group, groups.size());
    }
  }
  std::map<std::string, size_t> numbers;
  std::vector<std::string_view> looks;
  JsonWriter json;
  json.begin_object().key("byAtom").begin_list();
  for (const AtomLooks* found : by_atom) {
    json.begin_list();
    for (size_t i = 0; found != nullptr && i < found->looks.size(); ++i) {
      const auto [known, is_new] =
          numbers.try_emplace(json_of_look(found->looks[i], groups, atlas), looks.size());
      if (is_new) looks.emplace_back(known->first);
      json.value(known->second);
    }
    json.end_list();
  }
  json.end_list().key("looks").begin_list();
  for (const std::string_view look : looks) json.raw(look);
  return json.end_list().end_object().take();
}

}  // namespace

void write_looks(JsonWriter& json, const PageAtoms& atoms, SchematicLooks& schematic,
                 LookSource* sprites) {
  Atlas atlas;
  if (sprites != nullptr) {
    std::string style;
    do {
      atlas = {};
      style = style_of(atoms, *sprites, atlas);
    } while (!sprites->finish_sprites());
    json.key("game").raw(style);
  }
  json.key("schematic").raw(style_of(atoms, schematic, atlas));
  json.key("key").begin_object();
  for (const Picture::KeyEntry& entry : schematic.key()) {
    json.key(entry.name).begin_list();
    for (const Sprite* sprite : entry.sprites) json.value(atlas.number_of(sprite));
    json.end_list();
  }
  atlas.write(json.end_object());
}

}  // namespace mapgraft
