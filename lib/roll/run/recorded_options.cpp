// The options that say which files make a project, and how they are read. A host's JSON, the
// report, the log line, a replay and a printed command all take them from this one table.
#include "roll/run/options.hpp"

namespace mapgraft {

namespace {

using Kind = RecordedOption::Kind;

template <std::string Options::*path>
constexpr RecordedOption path_option(std::string_view name) {
  return {name, Kind::path, [](const Options& it) { return it.*path; },
          [](Options& it, const std::string& text) { it.*path = text; }};
}

constexpr RecordedOption option_table[] = {
    path_option<&Options::config>("config"),
    path_option<&Options::rules>("rules"),
    path_option<&Options::types>("types"),
    {"dme", Kind::path, [](const Options& it) { return it.dme.path; },
     [](Options& it, const std::string& text) { it.dme.path = it.dme.is_off ? "" : text; }},
    {"modules", Kind::on_off,
     [](const Options& it) -> std::string { return !it.modules   ? ""
                                                   : *it.modules ? "on"
                                                                 : "off"; },
     [](Options& it, const std::string& text) { it.modules = text == "on"; }, "on off"},
    {"dialect", Kind::word,
     [](const Options& it) { return std::string(it.dialect ? name_of(*it.dialect) : ""); },
     [](Options& it, const std::string& text) {
       it.dialect = text == "aurora" ? Dialect::aurora : Dialect::paradise;
     },
     "paradise aurora"},
};

}  // namespace

std::span<const RecordedOption> recorded_options() { return option_table; }

std::string RecordedOption::read(Fields& fields) const {
  const std::optional<Setting> setting = fields.find(name);
  if (!setting) return "";
  if (kind == Kind::path)
    return name == "dme" ? read_dme_setting(fields).path : fields.text_or(name);
  if (kind == Kind::on_off) return setting->boolean() ? "on" : "off";
  setting->one_of(words.list());
  return setting->text();
}

}  // namespace mapgraft
