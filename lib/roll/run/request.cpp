#include "roll/run/request.hpp"

#include "base/dice.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "roll/run/log_line.hpp"

namespace mapgraft {
namespace {

Replay read_replay_text(const Source& source) {
  if (!trim(source.text()).starts_with('{') && is_log_line(source.text())) {
    return read_log_line(source.text()).replay;
  }
  const Json json = read_jsonc(source);
  return read_report(Setting(json, source.name(), ErrorCode::replay));
}

Replay read_replay_option(const Json& option, const Files& files) {
  const std::string name = "options";
  if (!option.is(Json::Kind::text)) return read_report(Setting(option, name, ErrorCode::replay));
  const std::string_view text = trim(option.text);
  const bool is_inline = (text.starts_with('{') && text.ends_with('}')) || is_log_line(text);
  return read_replay_text(is_inline ? Source(name, text)
                                    : Source::read(files, path::from_host(option.text)));
}

}  // namespace

Request::Request(const Files& host_files, std::string path, Options given)
    : map_path(std::move(path)),
      options(std::move(given)),
      seed(options.seed ? *options.seed : draw_seed()),
      dialect(options.dialect.value_or(Dialect::unnamed)),
      files(host_files, options.permission_for(host_files, map_path)),
      inputs(files, std::string(path::folder_of(map_path))),
      host_files_(host_files) {}

void Request::read_replay() {
  if (!options.replay) return;
  // The user has named this file. Those that it names in its turn get no such trust.
  const Replay& earlier = replay.emplace(read_replay_option(*options.replay, host_files_));
  options.replay.reset();
  for (const RecordedOption& option : recorded_options()) {
    const auto given = earlier.options.find(option.name);
    if (given == earlier.options.end() || given->second.empty() || !option.get(options).empty())
      continue;
    const bool is_path = option.kind == RecordedOption::Kind::path;
    option.set(options,
               is_path ? path::normal(path::join(inputs.folder(), given->second)) : given->second);
  }
  if (!options.seed) seed = earlier.seed;
  dialect = options.dialect.value_or(dialect);
  options.values.insert(earlier.values.begin(), earlier.values.end());
}

std::vector<std::pair<const RecordedOption*, std::string>> Request::recorded(
    const Error* error) const {
  Options used = options;
  if (!has_read_code) used.dme = {};
  // A roll with no dialect named is the same in both, so its record may name either, unless it has
  // failed for want of one.
  used.dialect = error != nullptr && error->advice == advice_to_name_a_dialect
                     ? std::nullopt
                     : std::optional(dialect);
  std::vector<std::pair<const RecordedOption*, std::string>> all;
  for (const RecordedOption& option : recorded_options()) {
    const std::string text = option.get(used);
    if (!text.empty())
      all.emplace_back(
          &option, option.kind == RecordedOption::Kind::path ? inputs.name_from_map(text) : text);
  }
  return all;
}

std::string Request::map_file_name() const { return as_utf8(path::name_of(map_path)); }

}  // namespace mapgraft
