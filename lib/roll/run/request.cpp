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
  const auto supply = [&](std::string& option, const std::string& from_map) {
    if (option.empty() && !from_map.empty())
      option = path::normal(path::join(inputs.folder(), from_map));
  };
  supply(options.config, earlier.config);
  supply(options.rules, earlier.rules);
  supply(options.types, earlier.types);
  if (!options.dme.is_off) supply(options.dme.path, earlier.dme);
  if (!options.seed) seed = earlier.seed;
  if (!options.dialect) options.dialect = earlier.dialect;
  if (!options.modules) options.modules = earlier.modules;
  dialect = options.dialect.value_or(dialect);
  options.values.insert(earlier.values.begin(), earlier.values.end());
}

std::vector<std::pair<std::string_view, std::string>> Request::named_files() const {
  std::vector<std::pair<std::string_view, std::string>> named;
  for (const auto& [option, path] :
       {std::pair("config", &options.config), std::pair("rules", &options.rules),
        std::pair("types", &options.types), std::pair("dme", &options.dme.path)}) {
    if (!path->empty() && (path != &options.dme.path || has_read_code))
      named.emplace_back(option, inputs.name_from_map(*path));
  }
  return named;
}

std::string Request::map_file_name() const { return as_utf8(path::name_of(map_path)); }

}  // namespace mapgraft
