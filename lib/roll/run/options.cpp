#include "roll/run/options.hpp"

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

Pick read_pick(const Setting& member) {
  std::optional<Pick> pick = parse_pick_key(member.key());
  if (!pick)
    member.fail(fmt::format("the pick {} names no site", in_quotes(member.key())),
                "write OP or OP@X,Y,Z");
  pick->choice = member.text_or_integer();
  return *pick;
}

}  // namespace

std::optional<Pick> parse_pick_key(std::string_view text) {
  const size_t sign = text.find('@');
  if (sign == nowhere) return Pick{std::string(text), std::nullopt, ""};
  const std::vector<std::string_view> parts = split(text.substr(sign + 1), ',');
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  std::array<int, 3> numbers = {1, 1, 1};
  for (size_t i = 0; i < parts.size(); ++i) {
    const int64_t number = parse_integer(trim(parts[i])).value_or(0);
    if (number < 1 || number > limits::cells) return std::nullopt;
    numbers.at(i) = static_cast<int>(number);
  }
  return Pick{std::string(text.substr(0, sign)), Coord{numbers[0], numbers[1], numbers[2]}, ""};
}

Json OptionsText::parse(std::string_view text, const std::string& name) {
  Json json;
  try {
    if (!trim(text).empty()) json = read_jsonc(Source(name, text));
  } catch (Error& error) {
    if (error.code == ErrorCode::syntax) error.code = ErrorCode::argument;
    throw;
  }
  // DM and Lua encode an empty table as a list, and a null option is one that is not given.
  if (json.is(Json::Kind::null) || (json.is(Json::Kind::list) && json.items.empty())) {
    json.kind = Json::Kind::object;
  }
  if (json.is(Json::Kind::object)) {
    std::erase_if(json.items, [](const Json& member) { return member.is(Json::Kind::null); });
  }
  return json;
}

OptionsText::OptionsText(std::string_view text)
    : json_(parse(text, name_)), fields_(Setting(json_, name_, ErrorCode::argument)) {}

std::string read_root(Fields& fields) {
  const std::optional<Setting> setting = fields.find("root");
  if (!setting) return "";
  if (setting->text().empty()) setting->must_be("a folder");
  return path::from_host(setting->text());
}

DmeSetting read_dme_setting(Fields& fields) {
  const std::optional<Setting> setting = fields.find("dme");
  if (!setting) return {};
  if (setting->is(Json::Kind::boolean) && !setting->boolean()) return {.is_off = true};
  if (!setting->is(Json::Kind::text) || setting->text().empty() ||
      setting->text().find('\0') != nowhere) {
    setting->must_be("the path of a .dme, or false");
  }
  return {setting->text()};
}

dm::Defines read_defines(Fields& fields) {
  dm::Defines defines;
  const std::optional<Setting> all = fields.find("defines");
  if (!all) return defines;
  for (const Setting& member : all->members_of_table()) {
    const std::string& name = member.key();
    if (!is_identifier(name)) {
      member.fail(fmt::format("{} is not a macro's name", in_quotes(name)));
    }
    const std::string& value = defines[name] = member.text_or_integer();
    if (value.ends_with('\\') || value.find_first_of(std::string_view("\n\r\0", 3)) != nowhere) {
      member.must_be("one line of DM");
    }
  }
  return defines;
}

Threads read_threads(Fields& fields) {
  return fields.boolean_or("second_thread", false) ? Threads::two : Threads::one;
}

Options::Options(Fields& fields) {
  if (const auto setting = fields.find("seed")) seed = setting->text_or_integer();
  dme = read_dme_setting(fields);
  for (const RecordedOption& option : recorded_options()) {
    const std::string text = option.read(fields);
    if (!text.empty())
      option.set(*this, option.kind == RecordedOption::Kind::path ? path::from_host(text) : text);
  }
  root = read_root(fields);
  found_in = path::from_host(fields.text_or("found_in"));

  defines = read_defines(fields);
  if (const auto setting = fields.find("values")) values = read_values(*setting);
  if (const auto setting = fields.find("pick"))
    picks = list_of(setting->members_of_table(), read_pick);
  if (const auto setting = fields.find("replay")) {
    if (!setting->is(Json::Kind::object)) setting->text();
    replay = setting->json();
  }
  wants_log_line = fields.boolean_or("log", false);
  threads = read_threads(fields);
}

Permission Options::permission_for(const Files& files, const std::string& path) const {
  if (is_confined) return {};
  Permission permission =
      mapgraft::permission_for(files, {found_in.empty() ? path : found_in}, root);
  permission.named.insert(permission.named.end(), {config, rules, types, dme.path});
  if (!dme.path.empty()) permission.starts.emplace_back(path::folder_of(dme.path));
  return permission;
}

void Options::refuse_picks(std::string_view subject) const {
  if (picks.empty() && !replay) return;
  throw Error(ErrorCode::argument, {},
              fmt::format("{} every roll, so it takes no pick and no replay", subject));
}

}  // namespace mapgraft
