// Colonial Marines' nightmare: a tree of JSON nodes that sets values, picks, and loads files.
#include <algorithm>
#include <cmath>

#include "base/expr/value.hpp"
#include "base/path.hpp"
#include "tools/import/nightmare_inserts.hpp"

namespace mapgraft {
namespace {

using Kind = RoomNotice::Kind;

constexpr std::string_view global_folder = "maps/Nightmare/";

// The game takes a key of any other kind as absent.
std::optional<double> number_in(Fields& node, std::string_view key) {
  const std::optional<Setting> setting = node.find(key);
  return setting && setting->is(Json::Kind::number) ? std::optional(setting->decimal())
                                                    : std::nullopt;
}

std::vector<Setting> members_in(Fields& node, std::string_view key) {
  const std::optional<Setting> setting = node.find(key);
  return setting && setting->is(Json::Kind::object) ? setting->members() : std::vector<Setting>();
}

std::vector<Setting> nodes_in(const std::optional<Setting>& tree) {
  if (!tree) return {};
  return tree->is(Json::Kind::list) ? tree->list() : std::vector{*tree};
}

// A scenario's value, as one that a `when` can spell.
Value value_of(const Json& json) {
  if (json.is(Json::Kind::null)) return {};
  if (!json.is(Json::Kind::text) && std::abs(parse_integer(json.text).value_or(0)) < INT32_MAX)
    return parse_value(json.text);
  std::string text = json.text;
  if (contains(text, "'")) std::ranges::replace(text, '"', '\'');
  return text;
}

std::string json_of_value(const Value& value) {
  JsonWriter json;
  write_value(json, value);
  return json.take();
}

NightmareForm::SprinkleTag sprinkle_tag_in(std::string_view source) {
  using Tag = NightmareForm::SprinkleTag;
  if (contains(source, "(([^_]+)(_.*))?")) return Tag::whole_with_underscore;
  if (contains(source, "(([^_]+)(.*))?")) return Tag::whole;
  return contains(source, "])([^_]+)(_.*)?") ? Tag::before_underscore : Tag::unknown;
}

class NightmareReader {
 public:
  NightmareReader(Checkout& game, NightmareForm form)
      : game_(game),
        form_(form),
        inserts_(game, form),
        counts_zero_as_one_(
            contains(game.glance_at("code/modules/nightmare/nmnodes/flow.dm"), "pickweight(")) {}

  ImportedOperations read(Fields& map) {
    if (form_.is_of_2021) {
      const Setting steps = map.require("nightmare");
      for (const char* step : {"scenario", "mapgen"}) {
        if (const auto name = Fields(steps).find(step))
          read_top_file(name->text(), {std::string(global_folder), "maps/"}, name);
      }
      notice_unset_names();
      return std::move(all_);
    }
    const Setting folder = map.require("nightmare_path");
    const Scope own{folder.text() + "/", "maps/" + map.text_or("map_path") + "/"};
    const Scope global{std::string(global_folder), "", true};
    read_top_file(global.folder + "scenario.json", global, std::nullopt);
    const auto global_operations = static_cast<ptrdiff_t>(all_.size());
    const bool has_global_inserts = !game_.rooms.files.empty();
    read_top_file(own.folder + "scenario.json", own, std::nullopt);
    read_top_file(global.folder + "nightmare.json", global, std::nullopt);
    read_top_file(own.folder + "nightmare.json", own, folder);
    notice_unset_names();
    if (!reads_global_ && !has_global_inserts)
      all_.erase(all_.begin(), all_.begin() + global_operations);
    return game_.rooms.files.empty() ? ImportedOperations() : std::move(all_);
  }

 private:
  struct Scope {
    std::string folder;  // of includes
    std::string maps;
    bool is_global = false;
  };

  void notice(Kind kind, std::string subject, const Setting& at, std::string cause,
              std::string advice = {}) {
    game_.rooms.notices.push_back(
        {kind, std::move(subject), at.where(), std::move(cause), std::move(advice)});
  }

  // Admins and the code can set a global name, but not one of the map's own.
  void notice_unset_names() {
    for (const auto& [name, where] : first_tests_) {
      if (own_names_set_.contains(name)) continue;
      game_.rooms.notices.push_back(
          {Kind::never_loads, name, where,
           fmt::format("nothing sets {} for this map, so this test always has the same answer",
                       in_quotes(name)),
           name == "gamemode" && !form_.is_of_2021
               ? "the server's game mode is \"$gamemode\""
               : suggest(name, {own_names_set_.begin(), own_names_set_.end()})});
    }
  }

  // The game takes a key that is misspelt or of the wrong kind as absent.
  void notice_ignored_keys(const Setting& node) {
    const std::vector<std::string_view> known = {
        "type", "name",    "chance", "weight",  "when",     "values", "nodes",
        "file", "choices", "amount", "weights", "landmark", "path",   "keep"};
    const std::string type = Fields(node).text_or("type");
    for (const Setting& member : node.members()) {
      const std::string& key = member.key();
      const auto ignored = [&](std::string advice) {
        notice(Kind::never_loads, key, member,
               fmt::format("the game ignores this {}", in_quotes(key)), std::move(advice));
      };
      if (!is_among(key, known)) {
        if (const std::string_view close = nearest(key, known); !close.empty())
          ignored(fmt::format("did you mean {}?", in_quotes(close)));
      } else if (key == "chance" && (!member.is(Json::Kind::number) || member.decimal() > 1)) {
        ignored("give a number from 0 to 1");
      } else if ((key == "weight" || key == "amount") && !member.is(Json::Kind::number)) {
        ignored("give a number");
      } else if ((key == "when" || key == "values") && member.is(Json::Kind::text)) {
        ignored("give an object of names and values");
      } else if ((key == "nodes" && type == "pick") || (key == "choices" && type == "branch")) {
        ignored(R"(a pick has "choices", and a branch has "nodes")");
      }
    }
  }

  void read_top_file(const std::string& name, const Scope& scope,
                     const std::optional<Setting>& asker) {
    inserts_.is_global = scope.is_global;
    std::ranges::move(read_file(name, scope, asker), std::back_inserter(all_));
  }

  // With no `asker`, the file need not be there.
  ImportedOperations read_file(const std::string& name, const Scope& scope,
                               const std::optional<Setting>& asker) {
    const std::optional<std::string> path = game_.find(name);
    if (!path) {
      const std::string plain = path::normal(name);
      if (asker)
        notice(Kind::missing_file, plain, *asker,
               fmt::format("{} does not exist, so nothing loads from it", plain),
               "correct the path");
      return {};
    }
    if (asker && is_among(*path, open_)) asker->fail("these files include each other without end");
    const Source source = game_.request.inputs.read(*path);
    bytes_.charge(source.text().size());
    if (trim(source.text()).empty()) return {};
    const Json json = read_jsonc(source);
    open_.push_back(*path);
    ImportedOperations operations = read_nodes(Setting(json, source.name()), scope);
    open_.pop_back();
    return operations;
  }

  ImportedOperations read_nodes(const std::optional<Setting>& tree, const Scope& scope) {
    ImportedOperations all;
    for (const Setting& node : nodes_in(tree))
      std::ranges::move(read_node(node, scope), std::back_inserter(all));
    return all;
  }

  ImportedOperations read_node(const Setting& setting, const Scope& scope) {
    nodes_.charge(1);
    require_within(++depth_, limits::nesting / 4, "levels of nightmare nodes", setting.where());
    Fields node(setting);
    notice_ignored_keys(setting);
    ChancedOperations parts = read_parts(node, scope);
    --depth_;
    // Since 2022 an include runs whatever its own keys say.
    const bool has_keys = form_.is_of_2021 || node.text_or("type") != "include";
    const double chance = has_keys ? number_in(node, "chance").value_or(1) : 1;
    const std::string when = has_keys ? read_when(node, scope) : "";
    if (parts.size() == 1)
      return {
          guarded(std::move(parts[0].first), parts[0].second * std::clamp(chance, 0., 1.), when)};
    ImportedOperations all;
    for (auto& [op, its_chance] : parts) all.push_back(guarded(std::move(op), its_chance, ""));
    if (all.empty() || (chance >= 1 && when.empty())) return all;
    return {guarded(as_one(std::move(all), node), chance, when)};
  }

  ChancedOperations read_parts(Fields& node, const Scope& scope) {
    const std::string type = node.text_or("type");
    if (type == "map_insert") return inserts_.read_insert(node, scope.maps);
    if (type == "map_variations") return inserts_.read_variations(node, scope.maps);
    if (type == "map_sprinkle") return inserts_.read_sprinkles(node, scope.maps);
    ImportedOperations all;
    if (type == "def") {
      all = {read_def(node, scope)};
    } else if (type == "pick") {
      all = read_pick(node, scope);
    } else if (type == "branch") {
      all = read_nodes(node.find("nodes"), scope);
    } else if (type == "include") {
      all = read_file(scope.folder + node.text_or("file"), scope, node.whole());
    } else {
      notice(Kind::not_modelled, type, node.whole(),
             fmt::format("a node of the type {} is left out", in_quotes(type)),
             suggest(type, {"def", "pick", "branch", "include", "map_insert", "map_variations",
                            "map_sprinkle"}));
    }
    return list_of(all, [](const ImportedOperation& op) { return std::pair(op, 1.); });
  }

  std::string id_for(Fields& node, std::string_view otherwise) {
    const std::optional<Setting> name = node.find("name");
    return game_.ids.make(
        lower_case(name && name->is(Json::Kind::text) ? name->text() : otherwise));
  }

  ImportedOperation nothing(const Location& where) {
    return ImportedOperation{"Set", game_.ids.make("nothing"), where}.with_json("values", "{}");
  }

  ImportedOperation as_one(ImportedOperations operations, Fields& node) {
    if (operations.empty()) return nothing(node.whole().where());
    return operations.size() == 1 ? std::move(operations[0])
                                  : group(std::move(operations), id_for(node, "branch"));
  }

  static ImportedOperation group(ImportedOperations operations, std::string id) {
    const Location origin = operations[0].origin;
    return ImportedOperation{.type = "RepeatManipulations",
                             .id = std::move(id),
                             .origin = origin,
                             .inner = std::move(operations)}
        .with("times", 1);
  }

  ImportedOperation guarded(ImportedOperation op, double chance, const std::string& when) {
    constexpr int parts = 1'000'000;
    const int share = rounded(std::min(chance, 1.) * parts);
    const auto has = [&](std::string_view key) {
      return is_among(key, op.keys, &ImportedOperation::Member::first);
    };
    if ((share != parts && has("chance")) || (!when.empty() && has("when")))
      op = group({op}, game_.ids.make(op.id + "_branch"));
    if (share % (parts / 100) != 0) {
      op = {.type = "Choose",
            .id = game_.ids.make(op.id + "_chance"),
            .origin = op.origin,
            .comment = "This chance is not a whole percentage.",
            .inner = {op.with("weight", share), nothing(op.origin).with("weight", parts - share)}};
    } else if (share != parts) {
      op.with("chance", share / (parts / 100));
    }
    if (!when.empty()) op.with("when", when);
    return op;
  }

  // The server gives the global game mode. Other global names are kept apart from the map's own.
  const std::string& name_for(std::string_view given, bool is_global) {
    return cached(names_, std::pair(is_global, std::string(given)), [&] {
      std::string name(given);
      if (given != "gamemode" && is_global) name.insert(0, "global_");
      if (given == "gamemode" && !is_global) name.insert(0, "map_");
      std::ranges::replace_if(name, std::not_fn(is_word), '_');
      return unique_names_.make(name);
    });
  }

  ImportedOperation read_def(Fields& node, const Scope& scope) {
    std::vector<ImportedOperation::Member> values;
    std::vector<std::string> words;
    for (const Setting& member : members_in(node, "values")) {
      const Value value = value_of(member.json());
      if (!scope.is_global) own_names_set_.insert(member.key());
      values.emplace_back(name_for(member.key(), scope.is_global), json_of_value(value));
      words.push_back(std::holds_alternative<std::string>(value) && value != Value("none")
                          ? text_of(value)
                          : member.key() + "-" + text_of(value));
      if (form_.is_of_2021 && member.key() == "chaos")
        notice(Kind::not_modelled, "chaos", member,
               "chaos changes every chance in the game, and none here");
    }
    constexpr size_t most_words = 2;
    const bool is_short = !words.empty() && words.size() <= most_words;
    return ImportedOperation{"Set", id_for(node, is_short ? joined(words, "-") : "values"),
                             node.whole().where()}
        .with_json("values", object_of(values));
  }

  std::string read_when(Fields& node, const Scope& scope) {
    std::vector<Setting> all = members_in(node, "when");
    // Each name is a component, and unless the game allows several, a new one replaces the last.
    if (all.size() > 1 && !form_.is_of_2021 &&
        game_.value_of(nightmare_condition, "dupe_mode").notation() == "0") {
      notice(Kind::never_loads, all[0].key(), all[0],
             fmt::format("the game tests only the last name of this \"when\", {}",
                         in_quotes(all.back().key())),
             "put each name in a branch of its own");
      all = {all.back()};
    }
    return joined(list_of(all, [&](const Setting& it) { return read_test(it, scope); }), " and ");
  }

  std::string read_test(const Setting& member, const Scope& scope) {
    std::string_view given = member.key();
    const auto take = [&](char sign) {
      const bool has = !form_.is_of_2021 && given.starts_with(sign);
      given.remove_prefix(has ? 1 : 0);
      return has;
    };
    const bool is_negated = take('!');
    const bool is_global = take('$');
    reads_global_ = reads_global_ || (is_global && given != "gamemode");
    const std::string name = "@" + name_for(given, is_global || scope.is_global);
    const Value value = value_of(member.json());
    // Only a name that is set equals itself.
    if (value == Value()) return fmt::format("{0}{1} == {1}", is_negated ? "" : "not ", name);
    if (!is_global && !scope.is_global)
      first_tests_.try_emplace(std::string(given), member.where());
    const std::string text = text_of(value);
    const char* quote = !std::holds_alternative<std::string>(value) ? ""
                        : contains(text, "'")                       ? "\""
                                                                    : "'";
    return fmt::format("{0}{1} == {2}{3}{2}", is_negated ? "not " : "", name, quote, text);
  }

  double weight_of(Fields& pick, size_t index, Fields& choice) const {
    if (!form_.is_of_2021) {
      const double weight = number_in(choice, "weight").value_or(1);
      return weight == 0 && counts_zero_as_one_ ? 1 : weight;
    }
    const std::vector<Setting> all = pick.list_or_none("weights");
    const bool is_given =
        index < all.size() && all[index].is(Json::Kind::number) && all[index].decimal() >= 0;
    return is_given ? static_cast<int>(std::min<double>(all[index].decimal(), limits::weight)) : 1;
  }

  ImportedOperations read_pick(Fields& node, const Scope& scope) {
    ImportedOperation op{"Choose", id_for(node, "pick"), node.whole().where()};
    std::vector<double> weights;
    for (const Setting& setting : nodes_in(node.find("choices"))) {
      Fields choice(setting);
      weights.push_back(weight_of(node, weights.size(), choice));
      op.inner.push_back(as_one(read_node(setting, scope), choice));
    }
    const std::vector<int> whole = whole_weights(weights);
    for (size_t i = 0; i < whole.size(); ++i) {
      if (whole[i] != 1) op.inner[i].with("weight", whole[i]);
    }
    const double amount =
        std::ceil(std::clamp<double>(number_in(node, "amount").value_or(1), -1, INT32_MAX));
    if (amount < 0 || std::ranges::all_of(whole, std::logical_not())) return {};
    if (amount > 1)
      op.with("count", static_cast<int>(std::min(amount, static_cast<double>(whole.size()))));
    return {std::move(op)};
  }

  Checkout& game_;
  const NightmareForm form_;
  NightmareInserts inserts_;
  const bool counts_zero_as_one_;
  ImportedOperations all_;
  std::vector<std::string> open_;  // the files being read
  std::map<std::pair<bool, std::string>, std::string> names_;
  UniqueNames unique_names_;
  std::set<std::string> own_names_set_;
  std::map<std::string, Location> first_tests_;  // of the map's own names
  bool reads_global_ = false;
  size_t depth_ = 0;
  Budget nodes_{limits::steps / 10, "nightmare nodes"};
  Budget bytes_{limits::json_bytes, "bytes of nightmare files"};
};

}  // namespace

// A map has a nightmare if one of maps/*.json names both.
ImportedOperations read_nightmare(Checkout& game) {
  const Files& files = game.request.files;
  const std::optional<std::string> folder = game.find("maps", FileKind::folder);
  if (!folder || !files.may_read(*folder)) return {};
  for (const std::string& name : files.list(*folder)) {
    const std::string text =
        name.ends_with(".json") ? lower_case(game.glance_at("maps/" + name)) : "";
    if (!contains(text, "\"nightmare") ||
        !contains(text, lower_case(path::name_of(game.request.map_path))))
      continue;
    const Source source = Source::read(files, path::join(*folder, name));
    const Json json = read_jsonc(source);
    Fields map(Setting(json, source.name()));
    const std::vector<Setting> map_files = nodes_in(map.find("map_file"));
    const auto is_this_one = [&](const Setting& file) {
      return game.is_the_map(fmt::format("maps/{}/{}", map.text_or("map_path"), file.text()));
    };
    const bool is_of_2021 = map.text_or("nightmare_path").empty();
    if ((is_of_2021 && !map.find("nightmare")) || std::ranges::none_of(map_files, is_this_one))
      continue;
    game.request.inputs.read(source.name());
    game.rooms.system = "nightmare inserts";
    game.rooms.source = source.name();
    game.rooms.how_to_switch_off = fmt::format("take \"{}\" out of maps/{}",
                                               is_of_2021 ? "nightmare" : "nightmare_path", name);
    const NightmareForm form{
        is_of_2021, map_files.size() > 1,
        sprinkle_tag_in(game.glance_at("code/modules/nightmare/nmnodes/mapload.dm"))};
    return NightmareReader(game, form).read(map);
  }
  return {};
}

}  // namespace mapgraft
