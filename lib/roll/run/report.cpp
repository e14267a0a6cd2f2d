#include "roll/run/report.hpp"

#include "base/hash.hpp"
#include "roll/run/log_line.hpp"
#include "roll/run/options.hpp"

namespace mapgraft {
namespace {

void write_choice(JsonWriter& json, const Choice& choice) {
  json.begin_object().field("op", choice.label).field("type", choice.op->info.type);
  if (choice.site) json.field("site", *choice.site);
  if (choice.insertion != nullptr && !choice.insertion->module_key.empty()) {
    json.field("key", choice.insertion->module_key);
  }
  if (choice.variant != nullptr) {
    json.field("file", choice.variant->source->name)
        .field("from", choice.variant->box.corner)
        .field("variant", choice.variant->name);
  } else if (choice.site) {
    json.field("variant", "none");
  }
  if (!choice.branches.empty()) json.field("chosen", pick_text(*choice.op, choice.branches));
  if (!choice.skipped.empty()) json.field("skipped", choice.skipped);
  if (choice.turn) json.field("angle", choice.turn->angle());
  if (choice.turn && choice.site) json.field("mirror", choice.turn->mirror);
  if (choice.dice_state) json.field("roll", hex_of(*choice.dice_state));
  if (!choice.outcome.empty()) json.key("outcome").raw(choice.outcome);
  json.end_object();
}

}  // namespace

std::string write_report(const Request& request, const std::vector<Choice>& choices,
                         const Error* error, const std::function<void(JsonWriter&)>& add_fields) {
  constexpr size_t usual_choice = 160;
  JsonWriter json(512 + choices.size() * usual_choice);
  json.begin_object()
      .field("format", report_format)
      .field("map", request.map_file_name())
      .field("seed", request.seed);
  for (const auto& [option, text] : request.recorded(error)) {
    option->kind == RecordedOption::Kind::on_off ? json.field(option->name, text == "on")
                                                 : json.field(option->name, text);
  }
  write_values(json.key("values"), request.options.values);
  json.key("files").begin_object();
  for (const auto& [name, hash] : request.inputs.hashes) json.field(name, hex_of(hash));
  json.end_object().field("warnings", request.inputs.warnings).key("choices").begin_list();
  for (const Choice& choice : choices) write_choice(json, choice);
  json.end_list();
  if (request.options.wants_log_line) json.field("log", write_log_line(request, choices, error));
  if (add_fields) add_fields(json);
  if (error != nullptr) json.field("error", *error);
  return json.end_object().take();
}

std::string write_report(const Error& error) {
  JsonWriter json;
  json.begin_object()
      .field("format", report_format)
      .key("seed")
      .null()
      .field("warnings", Warnings());
  return json.key("choices").begin_list().end_list().field("error", error).end_object().take();
}

}  // namespace mapgraft
