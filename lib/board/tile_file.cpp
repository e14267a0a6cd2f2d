#include "board/tile_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "board/board.hpp"

namespace mapgraft {
namespace {

Vocabulary::Words read_words(Fields& fields, std::string_view key,
                             std::vector<std::string> built_in) {
  const std::optional<Setting> list = fields.find(key);
  if (!list) return std::nullopt;
  for (const Setting& word : list->list()) built_in.push_back(word.text());
  return built_in;
}

// The notation lets `true` and `-1` stand bare, where an expression is meant.
const std::string& written_text(const Setting& setting) {
  return setting.is(Json::Kind::boolean) || setting.is(Json::Kind::number) ? setting.json().text
                                                                           : setting.text();
}

Expression read_expression(const Setting& setting, const Vocabulary& vocabulary) {
  Expression expression(written_text(setting), setting.where());
  for (const std::string& name : expression.names()) {
    require_declared(vocabulary.stats, name, "stat", setting.where());
  }
  return expression;
}

Action read_action(const Setting& object, const Vocabulary& vocabulary, Warnings& warnings) {
  Fields fields(object);
  const auto given = [&](std::string_view key) {
    const std::optional<Setting> setting = fields.find(key);
    return setting && setting->is(Json::Kind::null) ? std::nullopt : setting;
  };
  Action action;
  action.where = object.where();
  for (const std::string_view key : {"targetType", "subjectType"}) {
    if (const auto type = given(key)) {
      require_declared(vocabulary.subject_types, action.subject_type = type->text(), "subject type",
                       type->where());
    }
  }
  if (const auto test = given("test")) action.test = read_expression(*test, vocabulary);
  const Setting target = fields.require("targetElement");
  require_declared(vocabulary.targets, action.target = target.text(), "target", target.where());
  if (const auto element = given("elementType")) action.element = element->text();
  const Setting result = fields.require("result");
  action.result = written_text(result);

  if (action.target == event_target) {
    require_declared(vocabulary.events, action.result, "event", result.where());
  } else if (action.target == stat_target) {
    const Setting stat = fields.require("elementType");
    require_declared(vocabulary.stats, stat.text(), "stat", stat.where());
    action.amount = read_expression(result, vocabulary);
  } else if (action.result.empty() || !is_letter(action.result[0]) || action.result == "true" ||
             action.result == "false") {
    // For a target of the game's own, a result that starts with a letter is a plain word.
    action.amount = read_expression(result, vocabulary);
  }
  fields.warn_of_unknown_keys(warnings);
  return action;
}

}  // namespace

Vocabulary::Vocabulary(const Setting& object) {
  Fields fields(object);
  events = read_words(fields, "events", {"onWalkOn", "onJumpAbove"});
  subject_types = read_words(fields, "subjectTypes", {});
  targets = read_words(fields, "targets", {std::string(stat_target), std::string(event_target)});
  stats = read_words(fields, "stats", {});
  fields.refuse_unknown_keys();
}

Vocabulary read_vocabulary(const Files& files, const std::string& path) {
  if (path.empty()) return {};
  const Json json = read_notation(Source::read(files, path));
  return Vocabulary(Setting(json, path));
}

void require_declared(const Vocabulary::Words& words, std::string_view word, std::string_view kind,
                      const Location& where) {
  if (!words || is_among(word, *words)) return;
  throw Error(ErrorCode::config, where,
              fmt::format("the vocabulary has no {} {}", kind, in_quotes(word)),
              suggest(word, {words->begin(), words->end()}));
}

TileFile::TileFile(const Setting& object, const Vocabulary& vocabulary, Warnings& warnings) {
  Fields fields(object);
  code = fields.require("code").text();
  for (const Setting& item : fields.require("events").list()) {
    Fields event(item);
    const Setting type = event.require("type");
    require_declared(vocabulary.events, type.text(), "event", type.where());
    TileEvent& added = events.emplace_back(TileEvent{type.text(), {}});
    for (const Setting& action : event.require("actions").list()) {
      added.actions.push_back(read_action(action, vocabulary, warnings));
    }
    event.warn_of_unknown_keys(warnings);
  }
}

}  // namespace mapgraft
