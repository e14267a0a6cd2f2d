#include "game/types_file.hpp"

#include <algorithm>
#include <set>

#include "base/fields.hpp"
#include "base/json_writer.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/type_path.hpp"

namespace mapgraft {
namespace {

constexpr int types_format = 2;  // format 1 lacks the lists of vars, and baseturfs
constexpr std::string_view file_head = R"({{"format": {}, "types": {{)";

template <size_t count>
std::array<int, count> read_numbers(const Setting& setting, int least) {
  const std::vector<Json>& items = setting.json().items;
  if (!setting.is(Json::Kind::list) || items.size() != count) {
    setting.must_be(fmt::format("a list of {} numbers", count));
  }
  std::array<int, count> numbers{};
  for (size_t i = 0; i < count; ++i) {
    numbers.at(i) = setting.child(items[i]).integer(least, limits::pixels);
  }
  return numbers;
}

const std::string& read_plain_value(const Setting& setting) {
  if (!is_plain_value(setting.text()))
    setting.must_be("a number, null or a plain string, in DM notation");
  return setting.text();
}

std::vector<std::string> read_names_of_vars(const Setting& list) {
  std::vector<std::string> names;
  for (const Setting& item : list.list()) {
    if (!is_identifier(item.text())) item.must_be("a var's name");
    names.push_back(item.text());
  }
  return names;
}

// A server reads thousands of these, so it goes through each one's keys only once.
TypeEntry read_entry(const Setting& object, bool& is_family) {
  if (!object.is(Json::Kind::object)) object.must_be("an object");
  TypeEntry entry;
  for (const Json& json : object.json().items) {
    const Setting value = object.child(json);
    const std::string_view key = json.key;
    if (key == "dir") {
      entry.dir = value.integer(-limits::pixels, limits::pixels);
    } else if (key == "siblings") {
      entry.has_siblings = value.boolean();
    } else if (key == "offset") {
      entry.offset = read_numbers<2>(value, -limits::pixels);
    } else if (key == "sprite") {
      entry.sprite = read_numbers<2>(value, 1);
    } else if (key == "size") {
      entry.size = read_numbers<2>(value, 1);
    } else if (key == "bounds") {
      const auto [x, y, width, height] = read_numbers<4>(value, -limits::pixels);
      entry.bounds = {x, y, width, height};
    } else if (key == "wide") {
      entry.is_wide_and_fixed = value.boolean();
    } else if (key == "fixed") {
      entry.is_named_and_fixed = value.boolean();
    } else if (key == "parent") {
      entry.parent = value.text();
    } else if (key == "twin") {
      entry.twin = read_type_path(value);
    } else if (key == "vars") {
      Defaults& defaults = entry.vars.emplace();
      for (const Setting& var : value.members()) defaults[var.key()] = read_plain_value(var);
    } else if (key == "dir_vars") {
      entry.dir_vars = read_names_of_vars(value);
    } else if (key == "still_vars") {
      entry.still_vars = read_names_of_vars(value);
    } else if (key == "vague_vars") {
      entry.vague_vars = read_names_of_vars(value);
    } else if (key == "baseturfs") {
      std::vector<std::string>& turfs = entry.base_turfs.emplace();
      for (const Setting& turf : value.list()) turfs.push_back(read_type_path(turf));
    } else if (key == "family") {
      is_family = value.boolean();
    } else {
      value.fail(fmt::format("the key {} is unknown", in_quotes(key)));
    }
  }
  return entry;
}

// Most entries are of four siblings that differ by quarter turns. The file then has only the north
// one, marked as a family. This gives the other three.
std::vector<std::pair<std::string, TypeEntry>> rest_of_family(std::string_view path,
                                                              TypeEntry entry) {
  constexpr std::string_view north = "north";
  constexpr std::array<std::pair<std::string_view, int>, 3> others = {
      {{"east", 4}, {"south", 2}, {"west", 8}}};
  std::vector<std::pair<std::string, TypeEntry>> rest;
  if (!path.ends_with(north) || entry.dir != 1) return rest;
  path.remove_suffix(north.size());
  rest.reserve(others.size());
  for (const auto& [word, dir] : others) {
    entry.dir = dir;
    if (const std::optional<Pair> offset = entry.offset)
      entry.offset = {(*offset)[1], -(*offset)[0]};
    rest.emplace_back(std::string(path).append(word), entry);
  }
  return rest;
}

std::string json_of(const TypeEntry& entry, bool is_family) {
  JsonWriter json;
  json.begin_object();
  if (!entry.parent.empty()) json.field("parent", entry.parent);
  if (entry.dir) json.field("dir", *entry.dir);
  if (entry.offset) json.list("offset", *entry.offset);
  if (const auto& it = entry.bounds)
    json.list("bounds", std::array{it->x, it->y, it->width, it->height});
  if (entry.size) json.list("size", *entry.size);
  if (entry.sprite) json.list("sprite", *entry.sprite);
  if (entry.is_wide_and_fixed) json.field("wide", *entry.is_wide_and_fixed);
  if (entry.is_named_and_fixed) json.field("fixed", *entry.is_named_and_fixed);
  if (entry.has_siblings) json.field("siblings", *entry.has_siblings);
  if (is_family) json.field("family", true);
  if (!entry.twin.empty()) json.field("twin", entry.twin);
  if (entry.dir_vars) json.list("dir_vars", *entry.dir_vars);
  if (entry.still_vars) json.list("still_vars", *entry.still_vars);
  if (entry.vague_vars) json.list("vague_vars", *entry.vague_vars);
  if (entry.base_turfs) json.list("baseturfs", *entry.base_turfs);
  if (entry.vars) {
    json.key("vars").begin_object();
    for (const auto& [name, value] : *entry.vars) json.field(name, value);
    json.end_object();
  }
  return json.end_object().take();
}

}  // namespace

std::optional<Bounds> parse_bounds(std::string_view text) {
  const size_t to = text.find("to");
  const std::string corners = to == nowhere
                                  ? fmt::format("1,1,{}", text)
                                  : fmt::format("{},{}", text.substr(0, to), text.substr(to + 2));
  std::vector<int> numbers;
  for (const std::string_view part : split(corners, ',')) {
    const int64_t number = parse_integer(trim(part)).value_or(INT64_MAX);
    if (number < -limits::pixels / 4 || number > limits::pixels / 4) return std::nullopt;
    numbers.push_back(static_cast<int>(number));
  }
  if (numbers.size() == 3) numbers.push_back(numbers.back());  // one number is a square's side
  if (numbers.size() != 4) return std::nullopt;
  return Bounds{numbers[0] - 1, numbers[1] - 1, numbers[2] - numbers[0] + 1,
                numbers[3] - numbers[1] + 1};
}

bool is_plain_value(std::string_view text) {
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') {
    return text == "null" || parse_integer(text) || (trim(text) == text && parse_decimal(text));
  }
  return std::all_of(text.begin() + 1, text.end() - 1, [](char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '[';
  });
}

TypesFile::TypesFile(const Source& source) {
  try {
    const Json json = read_jsonc(source);
    Fields fields(Setting(json, source.name()));
    const Setting format = fields.require("format");
    if (format.integer(1, INT32_MAX) > types_format) {
      format.fail("this types file is from a later mapgraft", "upgrade to read it");
    }
    const std::vector<Setting> types = fields.require("types").members();
    entries_.reserve(types.size() * 4);
    for (const Setting& type : types) {
      bool is_family = false;
      TypeEntry entry = read_entry(type, is_family);
      if (is_family) {
        for (auto& [path, sibling] : rest_of_family(type.key(), entry))
          add(std::move(path), std::move(sibling));
      }
      add(type.key(), std::move(entry));
    }
  } catch (Error& error) {
    if (error.advice.empty()) error.advice = "write this file again with `mapgraft types --write`";
    throw;
  }
}

TypesFile TypesFile::part_of(const Source& source, std::initializer_list<std::string_view> types) {
  const std::string_view text = source.text();
  const std::string head = fmt::format(file_head, types_format);
  if (!text.starts_with(head + "\n\"") || contains(text, "\n<<<<<<<")) return TypesFile(source);
  std::string part = head;
  for (size_t at = head.size(), end = 0; at != nowhere; at = end) {
    end = text.find('\n', at + 1);
    const std::string_view line = text.substr(at, end - at);
    const auto is_wanted = [&](std::string_view type) { return line.substr(2).starts_with(type); };
    if (line.starts_with("\n\"") && std::ranges::any_of(types, is_wanted))
      part.append(line).append(line.ends_with(',') ? "" : ",");
  }
  try {
    return TypesFile(Source(source.name(), part + "}}"));
  } catch (const Error&) {
    return TypesFile(source);  // so that the error has its true line
  }
}

std::string TypesFile::text() const {
  std::map<std::string_view, const TypeEntry*> sorted;
  for (const auto& [path, entry] : entries_) sorted.emplace(path, &entry);
  std::set<std::string_view> families;
  for (const auto& [path, entry] : entries_) {
    const auto rest = rest_of_family(path, entry);
    const auto is_listed = [&](const auto& it) {
      return find(it.first) != nullptr && *find(it.first) == it.second;
    };
    if (rest.empty() || !std::ranges::all_of(rest, is_listed)) continue;
    families.insert(path);
    for (const auto& sibling : rest) sorted.erase(sibling.first);
  }
  std::string text = fmt::format(file_head, types_format);
  std::string_view separator = "\n";
  for (const auto& [path, entry] : sorted) {
    text += fmt::format("{}{}: {}", std::exchange(separator, ",\n"),
                        JsonWriter().value(path).take(), json_of(*entry, families.contains(path)));
  }
  return text + "\n}}\n";
}

void TypesFile::add(std::string path, TypeEntry entry) {
  sieve_.set(sieve_index(path));
  entries_.emplace(std::move(path), std::move(entry));
}

const TypeEntry* TypesFile::look_up(std::string_view path) const {
  const auto found = entries_.find(path);
  return found == entries_.end() ? nullptr : &found->second;
}

std::vector<std::string_view> TypesFile::differences(const TypesFile& other) const {
  std::vector<std::string_view> paths;
  for (const auto& [path, entry] : entries_) {
    if (other.find(path) == nullptr || *other.find(path) != entry) paths.push_back(path);
  }
  for (const auto& [path, entry] : other.entries_) {
    if (find(path) == nullptr) paths.push_back(path);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace mapgraft
