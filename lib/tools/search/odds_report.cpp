// The call behind `mapgraft odds`: its options, its text and its JSON.

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "roll/run/project.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft {

double tidy_chance(double number) {
  return parse_decimal(fmt::format("{:.13g}", number)).value_or(number);
}

namespace {

std::string_view name_of(const Odds::OfVariant& odds) {
  return odds.variant != nullptr ? std::string_view(odds.variant->name) : "none";
}

std::string json_of(const Request& request, const Odds& odds) {
  JsonWriter json;
  json.begin_object()
      .field("format", 1)
      .field("map", request.map_file_name())
      .field("exact", odds.proof.is_proved());
  if (!odds.proof.is_proved()) json.field("why_sampled", odds.proof.why_sampled);
  json.field("rolls", odds.proof.rolls)
      .field("failure", tidy_chance(odds.failure))
      .field("warnings", request.inputs.warnings);
  json.key("variants").begin_list();
  for (const Odds::OfVariant& it : odds.variants) {
    json.begin_object().field("op", it.label).field("site", it.site).field("variant", name_of(it));
    if (it.variant != nullptr) json.field("file", it.variant->source->name);
    json.field("chance", tidy_chance(it.chance)).end_object();
  }
  json.end_list().key("counts").begin_list();
  for (const Odds::OfType& it : odds.counts) {
    json.begin_object()
        .field("type", it.type)
        .field("min", it.least)
        .field("mean", tidy_chance(it.mean))
        .field("max", it.most)
        .end_object();
  }
  return json.end_list().end_object().take();
}

std::string percent(double chance) { return fmt::format("{:.4g}%", chance * 100); }

std::string text_of(const Request& request, const Odds& odds) {
  const bool is_exact = odds.proof.is_proved();
  std::string text = fmt::format(
      "{}: {}\n", printable(request.map_path),
      is_exact ? "exact"
               : fmt::format("sampled from {}, since {}", count_of(odds.proof.rolls, "roll"),
                             odds.proof.why_sampled));
  if (odds.variants.empty()) text += "  no site: nothing to choose\n";
  std::string place;
  for (const Odds::OfVariant& it : odds.variants) {
    const std::string own = fmt::format("  {}@{}\n", printable(it.label), it.site.text());
    if (std::exchange(place, own) != own) text += own;
    text += fmt::format("    {:>7}  {}\n", percent(it.chance), printable(name_of(it)));
  }
  for (const Odds::OfType& it : odds.counts) {
    text += fmt::format("  {0}: least{1} {2}, mean {3:.6g}, most{1} {4}\n", it.type,
                        is_exact ? "" : " seen", it.least, it.mean, it.most);
  }
  return text;
}

void add_warnings(OpenProject& open, const Odds& odds) {
  Request& request = open.request;
  if (odds.error) {
    request.warnings().add(
        {request.map_path},
        fmt::format("{} of rolls fail, and count as the plain map; `mapgraft check` says why",
                    percent(odds.failure)));
  }
  for (const Odds::OfType& count : odds.counts) {
    if (count.most != 0) continue;
    request.warnings().add(
        {request.map_path},
        fmt::format("none of these rolls has any {}; is that path spelt right?", count.type));
  }
  std::set<std::string> unset;
  for (const Values& values : open.value_sets()) {
    for (const auto& [name, value] : values) {
      if (!request.options.values.contains(name)) unset.insert("@" + name);
    }
  }
  if (unset.empty()) return;
  request.warnings().add({request.map_path},
                         fmt::format("these odds are for a host that does not set {}; see --set",
                                     joined(unset, " or ")));
}

}  // namespace

OddsOptions::OddsOptions(Fields& fields) : run(fields) {
  run.has_modules_by_default = true;
  if (const auto count = fields.find("count")) {
    for (const Setting& type : count->is(Json::Kind::list) ? count->list() : count->one_or_more())
      types.push_back(read_type_path(type));
  }
  if (const auto rolls = fields.find("rolls")) samples = rolls->integer(1, limits::samples);
  if (const auto format = fields.find("format")) wants_json = format->one_of({"text", "json"}) == 1;
}

Output report_odds(const Files& files, const std::string& path, OddsOptions options) {
  options.run.refuse_picks("a count of odds covers");
  OpenProject open(files, path, std::move(options.run));
  Request& request = open.request;
  request.seed = "1";  // one that is given only varies the search
  warn_of_rooms_left_out(open.project, request.warnings());
  OddsQuestion question{{}, request.options.values, options.samples};
  for (const std::string& type : options.types) question.types.push_back({type});
  const Odds odds = find_odds(open, question);
  if (odds.error && tidy_chance(odds.failure) == 1) throw Error(*odds.error);
  add_warnings(open, odds);
  std::string json = json_of(request, odds);
  return {options.wants_json ? json + "\n" : text_of(request, odds), std::move(json)};
}

}  // namespace mapgraft
