#include "tools/play/controls.hpp"

#include "map/link_ids.hpp"

namespace mapgraft {
namespace {

bool is_set(const dm::Constant& value) {
  return value.is_true() && !value.is(dm::Constant::Kind::object);
}

// The items of a list, or of a text such as "1;2". A 0 stands for none.
std::vector<std::string> items_of(const dm::Constant& value) {
  if (!value.is_true()) return {};
  std::string text = value.is(dm::Constant::Kind::number) ? value.notation() : value.text;
  if (text.starts_with("list(")) text = text.substr(5, text.size() - 6);
  std::erase(text, '"');
  std::ranges::replace(text, ';', ',');
  std::vector<std::string> items;
  for (const std::string_view item : split(text, ',')) {
    if (!trim(item).empty() && trim(item) != "0") items.emplace_back(trim(item));
  }
  return items;
}

void read_ids(const AtomValues& atom, Controls& controls) {
  const Words link_vars = controls.linking == Linking::none ? Words() : *atom.facts.link_vars;
  for (const std::string_view var : link_vars) {
    if (const dm::Constant id = atom.value(var); is_set(id)) controls.ids.push_back(id.notation());
  }
  for_each_id(atom.atom(), [&](std::string_view var, std::string_view value) {
    std::string id = dm::fold(value).notation();
    if (var == camera_tag_var) {
      if (id != atom.default_of(var).notation()) controls.camera_tag = std::move(id);
    } else if (!is_among(id, controls.ids)) {
      controls.other_ids.push_back(std::move(id));
    }
  });
  // A button's type may name the thing that it works, whose own type has that id too.
  if (controls.linking == Linking::none && atom.facts.role != Role::item &&
      !atom.facts.is_intangible) {
    for (const std::string_view var : *atom.facts.link_vars) {
      const dm::Constant id = atom.value(var);
      if (is_set(id) && !is_among(id.notation(), controls.other_ids))
        controls.other_ids.push_back(id.notation());
    }
  }
  controls.has_id_of_its_type = !controls.ids.empty() && !has_id(atom.atom());
  controls.lacks_id =
      atom.type() && controls.other_ids.empty() &&
      std::ranges::all_of(controls.ids, [](const std::string& id) { return id == default_id; });
}

}  // namespace

Controls controls_of(const AtomValues& atom) {
  const TypeFacts& facts = atom.facts;
  Controls controls{.linking = facts.linking, .sorts_mail = facts.mail_vars.is_set()};
  read_ids(atom, controls);
  if (facts.sets_access) controls.access.emplace_back(atom.path);
  for (const std::string_view var : *facts.access_vars) {
    const std::vector<std::string> items = items_of(atom.value(var));
    const bool takes_any = items.size() > 1 && contains(var, "one");
    if (takes_any) controls.access.push_back(joined(items, " or "));
    if (!takes_any) controls.access.insert(controls.access.end(), items.begin(), items.end());
  }
  for (const std::string_view var : *facts.mail_vars) {
    if (controls.mail_tags.empty()) controls.mail_tags = items_of(atom.value(var));
  }
  // With no code, a helper's path is all that is known of its tag.
  if (controls.sorts_mail && !facts.needs->empty() && controls.mail_tags.empty())
    controls.mail_tags.emplace_back(atom.path);
  return controls;
}

}  // namespace mapgraft
