#include "game/types_file.hpp"

#include <algorithm>
#include <set>

#include "base/fields.hpp"
#include "base/json_writer.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/known_types.hpp"
#include "game/type_path.hpp"

namespace mapgraft {
namespace {

constexpr int types_format = 2;  // format 1 lacks the lists of vars, and baseturfs
constexpr std::string_view file_head = R"({{"format": {}, )";
constexpr std::string_view types_head = R"("types": {)";
constexpr std::string_view siblings_key = "family";

template <class Value>
Value read_field(const Setting& value) {
  const std::string& key = value.key();
  if constexpr (std::is_same_v<Value, int>) {
    return value.integer(-limits::pixels, limits::pixels);
  } else if constexpr (std::is_same_v<Value, bool>) {
    return value.boolean();
  } else if constexpr (std::is_same_v<Value, Pair>) {
    const int least = key == "offset" ? -limits::pixels : 1;
    const std::vector<int> two = value.integers(2, least, limits::pixels, "a list of 2 numbers");
    return {two[0], two[1]};
  } else if constexpr (std::is_same_v<Value, Bounds>) {
    const auto four = value.integers(4, -limits::pixels, limits::pixels, "a list of 4 numbers");
    return {four[0], four[1], four[2], four[3]};
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return key == "parent" ? value.text() : read_type_path(value);
  } else if constexpr (std::is_same_v<Value, Defaults>) {
    Defaults defaults;
    for (const Setting& var : value.members()) {
      if (!is_plain_value(var.text()))
        var.must_be("a number, null or a plain string, in DM notation");
      defaults[var.key()] = var.text();
    }
    return defaults;
  } else {
    Value names;
    for (const Setting& item : value.list()) {
      if (key != "baseturfs" && !is_identifier(item.text())) item.must_be("a var's name");
      names.push_back(key == "baseturfs" ? read_type_path(item) : item.text());
    }
    return names;
  }
}

// A server reads thousands of these, so it goes through each one's keys only once.
TypeEntry read_entry(const Setting& object, bool& stands_for_siblings) {
  if (!object.is(Json::Kind::object)) object.must_be("an object");
  TypeEntry entry;
  for (const Json& json : object.json().items) {
    const Setting value = object.child(json);
    bool is_known = json.key == siblings_key;
    if (is_known) stands_for_siblings = value.boolean();
    for_each_field(
        [&]<class Value>(std::string_view key, Trait<Value>& field) {
          if (is_known || key != json.key) return;
          field = read_field<Value>(value);
          is_known = true;
        },
        entry);
    if (!is_known) value.fail(fmt::format("the key {} is unknown", in_quotes(json.key)));
  }
  return entry;
}

// Most entries are of four siblings that differ by quarter turns. The file then has only the north
// one, marked with `siblings_key`. This gives the other three.
std::vector<std::pair<std::string, TypeEntry>> siblings_of(std::string_view path, TypeEntry entry) {
  constexpr std::string_view north = "north";
  constexpr std::array<std::pair<std::string_view, int>, 3> others = {
      {{"east", 4}, {"south", 2}, {"west", 8}}};
  std::vector<std::pair<std::string, TypeEntry>> rest;
  if (!path.ends_with(north) || *entry.dir != 1) return rest;
  path.remove_suffix(north.size());
  rest.reserve(others.size());
  for (const auto& [word, dir] : others) {
    entry.dir = dir;
    entry.offset.value = {entry.offset.value[1], -entry.offset.value[0]};
    rest.emplace_back(std::string(path).append(word), entry);
  }
  return rest;
}

std::string json_of(const TypeEntry& entry, bool stands_for_siblings) {
  JsonWriter json;
  json.begin_object();
  for_each_field(
      [&]<class Value>(std::string_view key, const Trait<Value>& field) {
        if (key == "twin" && stands_for_siblings) json.field(siblings_key, true);
        if (!field.is_set()) return;
        if constexpr (std::is_same_v<Value, Bounds>) {
          json.list(key, std::array{field->x, field->y, field->width, field->height});
        } else if constexpr (std::is_same_v<Value, Defaults>) {
          json.key(key).begin_object();
          for (const auto& [name, value] : *field) json.field(name, value);
          json.end_object();
        } else if constexpr (std::is_integral_v<Value> || std::is_same_v<Value, std::string>) {
          json.field(key, *field);
        } else {
          json.list(key, *field);
        }
      },
      entry);
  return json.end_object().take();
}

}  // namespace

bool TypeEntry::operator==(const TypeEntry& other) const {
  bool is_same = true;
  for_each_field([&](std::string_view, const auto& a,
                     const auto& b) { is_same = is_same && a.source == b.source && *a == *b; },
                 *this, other);
  return is_same;
}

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
    family = family_named(fields.text_or("family"));  // a later release may know more
    const std::vector<Setting> types = fields.require("types").members();
    entries_.reserve(types.size() * 4);
    for (const Setting& type : types) {
      bool stands_for_siblings = false;
      TypeEntry entry = read_entry(type, stands_for_siblings);
      if (stands_for_siblings) {
        for (auto& [path, sibling] : siblings_of(type.key(), entry))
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
  const std::string head(text.substr(0, text.find("\n\"")));
  if (!head.starts_with(fmt::format(file_head, types_format)) || !head.ends_with(types_head) ||
      contains(text, "\n<<<<<<<"))
    return TypesFile(source);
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
  std::set<std::string_view> with_siblings;
  for (const auto& [path, entry] : entries_) {
    const auto rest = siblings_of(path, entry);
    const auto is_listed = [&](const auto& it) {
      return find(it.first) != nullptr && *find(it.first) == it.second;
    };
    if (rest.empty() || !std::ranges::all_of(rest, is_listed)) continue;
    with_siblings.insert(path);
    for (const auto& sibling : rest) sorted.erase(sibling.first);
  }
  std::string text = fmt::format(file_head, types_format);
  if (family != nullptr) text += fmt::format(R"("family": "{}", )", family->name);
  text += types_head;
  std::string_view separator = "\n";
  for (const auto& [path, entry] : sorted) {
    text +=
        fmt::format("{}{}: {}", std::exchange(separator, ",\n"), JsonWriter().value(path).take(),
                    json_of(*entry, with_siblings.contains(path)));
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
  if (family != other.family) paths.push_back(any_atom);
  std::ranges::sort(paths);
  return paths;
}

}  // namespace mapgraft
