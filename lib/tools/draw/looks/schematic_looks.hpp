// The schematic: walls, doors, cables and the like as plain shapes. It needs no codebase. Each kind
// differs in shape as well as in colour.
#pragma once

#include "tools/draw/render/scene.hpp"
#include "tools/play/atom_values.hpp"
#include "tools/play/link.hpp"

namespace mapgraft {

class SchematicLooks final : public LookSource {
 public:
  struct Setting {
    const TypeRules& types;
    const Codebase* codebase = nullptr;
    bool has_numbered_cables = false;  // see `link_of`
    bool is_level = false;             // then a turf's `cube` is written on it
  };
  explicit SchematicLooks(const Setting& its_setting) : setting(its_setting) {}

  // What is drawn for an atom that has no sprite. Unlike the schematic, it never draws nothing.
  std::vector<Look> stand_in_for(const Atom& atom);

  std::vector<Picture::KeyEntry> key();

  const Setting setting;

 private:
  AtomLooks work_out(const Atom& atom) override;
  Look plain(Ink ink, const std::string& glyph = "");
  Look area_border(std::string_view area);
  Look wire(const Link& link);

  TypeRules::Memo facts_;
};

// Lets a cable's or a pipe's look be joined on the sides that it has ends on.
void offer_link(const Link& link, Look& look);

// Makes it join those of its neighbours too.
void want_link(const Link& link, Look& look);

}  // namespace mapgraft
