#include "tools/import/nightmare_inserts.hpp"

#include <algorithm>

#include "base/path.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

using Kind = RoomNotice::Kind;

bool is_true(const std::optional<Setting>& setting) {
  return setting && !is_among(setting->json().text, std::array{"", "0", "false", "null"});
}

}  // namespace

NightmareInserts::NightmareInserts(Checkout& game, NightmareForm form) : game_(game), form_(form) {
  for (const Marker& it : markers_in_file_order(game.map, nightmare_landmark))
    note_landmark(it.atom, it.at, true, false);
}

std::string NightmareInserts::tag_of(const Atom& landmark) {
  if (const auto own = landmark.var("insert_tag")) return string_content(*own).value_or("");
  return landmark.path == nightmare_landmark ? "" : game_.value_of(landmark, "insert_tag").text;
}

void NightmareInserts::note_landmark(const Atom& atom, Coord at, bool is_drawn,
                                     bool replaces_the_drawn) {
  const std::string tag = tag_of(atom);
  if (tag.empty()) return;
  const MarkerPattern pattern(std::string(atom.path),
                              {{"insert_tag", MarkerPattern::value_on(atom, "insert_tag")}});
  Landmark& known = landmarks_.try_emplace(tag, Landmark{pattern}).first->second;
  known.has_dir = known.has_dir || atom.var("dir");
  known.has_rival = known.has_rival || (known.drawn && known.drawn != at && !replaces_the_drawn);
  if (is_drawn && (!known.drawn || dm::fold(atom.var("replace").value_or("0")).is_true())) {
    known.pattern = pattern;
    known.drawn = at;
    known.cells.clear();
  }
  if (known.has_rival && known.drawn) known.cells = {*known.drawn};
  if (!known.has_rival) known.cells.insert(at);
}

// In 2021 every landmark was looked up before anything loaded, so a file could bring none.
void NightmareInserts::note_loaded(const File& file, Coord corner) {
  const Map& room = game_.room(file.path);
  const auto erases = [&](const Landmark& it) {
    return it.drawn && !file.keeps_objects && Box{corner, room.grid.size()}.holds(*it.drawn) &&
           has_real_turf(room, it.drawn->into_box(corner));
  };
  for (auto& [tag, landmark] : landmarks_) landmark.may_be_erased |= erases(landmark);
  for (const Marker& it : markers_in_file_order(room, nightmare_landmark)) {
    const auto known = landmarks_.find(tag_of(it.atom));
    if (form_.is_of_2021 && known == landmarks_.end()) continue;
    note_landmark(it.atom, it.at.from_box(corner), false,
                  !form_.is_of_2021 && known != landmarks_.end() && erases(known->second));
  }
}

void NightmareInserts::notice(Kind kind, std::string subject, Location where, std::string cause,
                              std::string advice) {
  game_.rooms.notices.push_back(
      {kind, std::move(subject), std::move(where), std::move(cause), std::move(advice)});
}

void NightmareInserts::add_site(ImportedOperation& op, const Landmark& landmark) const {
  if (landmark.drawn && form_.is_of_2021 && landmark.may_be_erased) {
    op.type = "Place";
    op.comment = "An earlier insert may erase the landmark, which the game has looked up by then.";
    op.with_json("at", json_of_cell(*landmark.drawn));
    return;
  }
  op.with("marker_insert", landmark.pattern.path)
      .with_json("site_vars", object_of({{"insert_tag", json_of(landmark.pattern.vars[0].value)}}));
  if (landmark.drawn && landmark.has_rival)
    op.with_json("sites", "[" + json_of_cell(*landmark.drawn) + "]");
}

ChancedOperations NightmareInserts::insert(const std::string& tag, const std::vector<File>& files,
                                           const Location& where, double chance) {
  const auto found = landmarks_.find(tag);
  if (found == landmarks_.end()) {
    if (is_global || form_.has_other_files) return {};
    const auto tags =
        list_of(landmarks_, [](const auto& it) { return std::string_view(it.first); });
    const std::string_view close = nearest(tag, tags);
    const std::string what = files.size() == 1
                                 ? game_.name_of(files[0].path)
                                 : game_.name_of(std::string(path::folder_of(files[0].path))) + "/";
    notice(Kind::missing_site, tag, where,
           fmt::format("{} never loads: no landmark has the tag {}", what, in_quotes(tag)),
           close.empty() ? "put one on the map, on the cell for the file's south-west corner"
                         : fmt::format("did you mean {}?", in_quotes(close)));
    return {};
  }
  const Landmark landmark = found->second;
  ImportedOperation op{"SubmapExtractInsert", game_.ids.make(tag), where};
  add_site(op, landmark);
  op.with("share_ids", true);
  UniqueNames names;
  const std::vector<int> weights = whole_weights(list_of(files, &File::number));
  for (size_t i = 0; i < files.size(); ++i) {
    const File& file = files[i];
    std::vector<ImportedOperation::Member> keys = {{"file", json_of(game_.use_room(file.path))}};
    if (files.size() > 1) keys.emplace_back("weight", json_of(weights[i]));
    if (file.keeps_objects) keys.emplace_back("map_objects", json_of("keep"));
    if (landmark.has_dir) keys.emplace_back("anchor", "[1, 1]");
    op.variants.emplace_back(names.make(file.label.empty() ? path::stem_of(file.path) : file.label),
                             object_of(keys));
    work_.charge(landmark.cells.size() *
                 (landmarks_.size() + game_.room(file.path).grid.size().cells()));
    for (const Coord at : landmark.cells) note_loaded(file, at);
  }
  return {{std::move(op), chance}};
}

ChancedOperations NightmareInserts::read_insert(Fields& node, const std::string& folder) {
  const std::string name = path::normal(folder + node.text_or("path"));
  const Location where = node.whole().where();
  if (const std::optional<std::string> path = game_.find(name))
    return insert(node.text_or("landmark"), {{*path, is_true(node.find("keep"))}}, where);
  notice(Kind::missing_file, name, where,
         fmt::format("{} does not exist, so this insert never loads", name),
         "correct the path, or take the insert out");
  return {};
}

// Those that are named like "20.flooded.dmm" or "20+crates.dmm".
std::vector<NightmareInserts::File> NightmareInserts::numbered_files(Fields& node,
                                                                     const std::string& folder) {
  const std::string given = node.text_or("path");
  const std::string name = path::normal(folder + given) + "/";
  const Location where = node.whole().where();
  const std::optional<std::string> path = game_.find(name, FileKind::folder);
  if (!path) {
    notice(Kind::missing_file, name, where,
           fmt::format("the folder {} does not exist, so nothing loads from it", name),
           "correct the path, or take this node out");
    return {};
  }
  if (!given.ends_with('/')) {
    notice(Kind::never_loads, name, where,
           fmt::format("nothing loads from {}, since the game adds no / to this path", name),
           "end it with one");
    return {};
  }
  std::vector<File> files;
  for (const std::string& entry : game_.request.files.list(*path)) {
    const size_t digits = entry.find_first_not_of("0123456789");
    const size_t ending = entry.size() - std::string_view(".dmm").size();
    // An underscore in front is how mappers switch a file off.
    if (!path::has_extension(entry, ".dmm") || entry.ends_with(".mapmanipout.dmm") ||
        entry.starts_with('_'))
      continue;
    if (digits == 0 || digits >= ending || (entry[digits] != '.' && entry[digits] != '+')) {
      notice(
          Kind::never_loads, name + entry, {path::join(*path, entry), 1, 1},
          fmt::format("the game passes over {}{} when it lists this folder, since the name is not "
                      "a number, a . or a +, and a text",
                      name, entry),
          "name it like 10.flooded.dmm");
      continue;
    }
    files.push_back({path::join(*path, entry), entry[digits] == '+',
                     parse_typed_decimal(entry.substr(0, digits)).value_or(0),
                     entry.substr(digits + 1, ending - digits - 1)});
  }
  return files;
}

ChancedOperations NightmareInserts::read_variations(Fields& node, const std::string& folder) {
  const std::vector<File> files = numbered_files(node, folder);
  if (std::ranges::none_of(files, [](const File& it) { return it.number > 0; })) return {};
  return insert(node.text_or("landmark"), files, node.whole().where());
}

ChancedOperations NightmareInserts::read_sprinkles(Fields& node, const std::string& folder) {
  using Tag = NightmareForm::SprinkleTag;
  ChancedOperations all;
  for (const File& file : numbered_files(node, folder)) {
    const Location where{file.path, 1, 1};
    const bool is_cut = form_.sprinkle_tag == Tag::before_underscore ||
                        (form_.sprinkle_tag == Tag::unknown && !landmarks_.contains(file.label));
    const std::string tag = is_cut ? file.label.substr(0, file.label.find('_')) : file.label;
    const bool is_ignored = form_.sprinkle_tag == Tag::whole_with_underscore && !contains(tag, "_");
    if (is_ignored) {
      notice(
          Kind::never_loads, tag, where,
          fmt::format("{} never loads: this game's loader takes only the sprinkles that have an "
                      "underscore in their names",
                      game_.name_of(file.path)),
          "mend the pattern in code/modules/nightmare/nmnodes/mapload.dm, or put an underscore in "
          "the name and in its landmark's tag");
    }
    // One that is ignored may lack its landmark too.
    if (!is_ignored || !landmarks_.contains(tag))
      std::ranges::move(insert(tag, {file}, where, file.number / 100), std::back_inserter(all));
  }
  return all;
}

}  // namespace mapgraft
