// The call behind `mapgraft run --cover`: its text and its JSON.
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "roll/run/project.hpp"
#include "roll/run/report.hpp"
#include "tools/search/cover.hpp"

namespace mapgraft {

Output report_cover(const Files& files, const std::string& path, Options options) {
  options.refuse_picks("a cover chooses from");
  OpenProject open(files, path, std::move(options));
  Request& request = open.request;
  request.seed = "1";  // one that is given only varies the search
  warn_of_rooms_left_out(open.project, request.warnings());
  const Cover cover = find_cover(open);
  if (cover.rolls.empty() && cover.error) throw Error(*cover.error);

  JsonWriter json;
  json.begin_object()
      .field("format", 1)
      .field("variants", cover.variants)
      .key("rolls")
      .begin_list();
  for (const Cover::OneRoll& roll : cover.rolls) {
    request.seed = roll.seed;
    request.options.values = roll.values;
    json.raw(write_report(request, roll.choices, nullptr));
  }
  if (cover.error || cover.may_fail) {
    request.warnings().add({path},
                           fmt::format("some rolls {}fail, and are left out; run `mapgraft check`",
                                       cover.error ? "" : "may "));
  }
  std::string text =
      fmt::format("{}: {} in {}\n", printable(path), count_of(cover.variants, "variant"),
                  count_of(cover.rolls.size(), "roll"));
  json.end_list().key("missed").begin_list();
  for (const auto& [insertion, variant, is_proved] : cover.missed) {
    json.begin_object()
        .field("op", insertion->op->info.name())
        .field("variant", variant->name)
        .field("file", variant->source->name)
        .field("proved", is_proved)
        .end_object();
    text += fmt::format(
        "  missed {} from {}: {}\n", printable(variant->name), printable(variant->source->name),
        is_proved ? "no roll that succeeds has it" : "no roll that was tried has it");
  }
  return {std::move(text),
          json.end_list().field("warnings", request.warnings()).end_object().take()};
}

}  // namespace mapgraft
