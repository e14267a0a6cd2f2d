#include "roll/run/replay.hpp"

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "roll/ops/keys.hpp"
#include "roll/run/options.hpp"
#include "roll/run/report.hpp"

namespace mapgraft {
namespace {

ForcedChoice read_choice(Fields& choice) {
  ForcedChoice forced{ForcedChoice::Source::report};
  if (const auto variant = choice.find("variant")) forced.choice = variant->text_or_integer();
  if (const auto chosen = choice.find("chosen")) forced.choice = chosen->text_or_integer();
  forced.skipped = choice.text_or("skipped");
  forced.file = choice.text_or("file");
  forced.type = choice.text_or("type");
  if (const auto outcome = choice.find("outcome"))
    forced.outcome = JsonWriter().value(outcome->json()).take();
  if (const auto from = choice.find("from")) forced.from = read_coord(*from);
  if (forced.choice == "none" && !forced.from && forced.skipped.empty()) forced.skipped = "pick";
  if (const auto angle = choice.find("angle")) {
    forced.turn = Turn{read_angles(*angle)[0].quarters, choice.boolean_or("mirror", false)};
  }
  if (const auto roll = choice.find("roll")) {
    forced.dice_state = parse_hex(roll->text());
    if (!forced.dice_state) roll->must_be("16 hexadecimal digits");
  }
  return forced;
}

}  // namespace

Replay read_report(const Setting& report) {
  Fields fields(report);
  const Setting format = fields.require("format");
  if (format.integer(1, INT32_MAX) > report_format) {
    format.fail("this report is from a later mapgraft", "upgrade to replay it");
  }
  Replay replay;
  replay.seed = fields.require("seed").text_or_integer();
  for (const RecordedOption& option : recorded_options())
    replay.options[option.name] = option.read(fields);
  if (const auto setting = fields.find("values")) replay.values = read_values(*setting);
  if (const auto setting = fields.find("files")) {
    for (const Setting& file : setting->members()) replay.files[file.key()] = file.text();
  }
  replay.is_of_a_failure = fields.find("error").has_value();
  for (const Setting& item : fields.require("choices").list()) {
    Fields choice(item);
    const std::optional<Setting> site = choice.find("site");
    DecisionName name{choice.require("op").text_or_integer(),
                      site ? std::optional(read_coord(*site)) : std::nullopt};
    if (!replay.choices.emplace(std::move(name), read_choice(choice)).second) {
      item.fail("this choice is in the report twice");
    }
  }
  return replay;
}

FailedOperations Replay::failed_operations() const {
  FailedOperations failed;
  for (const auto& [name, choice] : choices) {
    if (choice.skipped == skipped_as_failed) failed.add_label(name.first);
  }
  return failed;
}

bool Replay::has_changed(const std::string& name, const InputFiles& inputs) const {
  const auto before = files.find(as_utf8(name));
  const auto now = inputs.hashes.find(name);
  if (files.empty() || now == inputs.hashes.end()) return false;
  return before == files.end() || before->second.empty() ||
         !hex_of(now->second).starts_with(before->second);
}

void Replay::require_same_room(const Choice& choice, const ForcedChoice& earlier,
                               const InputFiles& inputs, const std::string& map_path) const {
  const OperationInfo& op = choice.op->info;
  const auto require_unchanged = [&](const std::string& name, const std::string& risk) {
    if (has_changed(name, inputs)) earlier.fail(fmt::format("{} has changed, so {}", name, risk));
  };
  const std::string its_config = inputs.name_from_map(op.where.file);
  const std::string title = "operation " + choice.label;

  if (const Variant* variant = choice.variant) {
    const Pool& pool = choice.insertion->pool;
    const bool is_by_name = variant->has_own_name &&
                            pool.pick_text(*variant, {}) == variant->name &&
                            earlier.choice.starts_with(variant->name);
    if (is_by_name) return;
    const std::string risk =
        fmt::format("the variant {}, which is known only by its place there, may be another room",
                    in_quotes(earlier.choice));
    require_unchanged(variant->source->name, risk);
    // A log line may count the variants of all the pool's files.
    if (earlier.source == ForcedChoice::Source::log_line &&
        !earlier.choice.starts_with(variant->name)) {
      for (const auto& [name, hash] : files) {
        if (name.ends_with(".dmm") && !inputs.hashes.contains(name))
          earlier.fail(fmt::format("{} is gone, so {}", name, risk));
      }
      for (const Variant& other : pool.variants()) require_unchanged(other.source->name, risk);
    }
    return;
  }
  if (choice.site) return;

  if (!earlier.type.empty() && earlier.type != op.type)
    earlier.fail(
        fmt::format("{} was a {}, and is now a {}", title, in_quotes(earlier.type), op.type));
  if (op.id.empty() && !earlier.skipped.empty())
    require_unchanged(its_config, title + ", which has no id and was skipped, may be another");
  for (const size_t branch : choice.branches) {
    if ((*as_choice(choice.op)->what)[branch]->info.id.empty())
      require_unchanged(its_config, title + " may choose another, since its choice has no id");
  }
  if (!earlier.outcome.empty() && earlier.outcome != choice.outcome)
    earlier.fail(title + " no longer makes the same of its dice");

  const Paints* paints = std::get_if<Paints>(&choice.op->effect);
  if (!choice.dice_state || paints == nullptr || !paints->varies()) return;
  const std::string risk = title + " may make something else of its dice";
  if (paints->targets || earlier.outcome.empty()) require_unchanged(its_config, risk);
  if (paints->targets || !earlier.outcome.empty()) return;
  require_unchanged(inputs.name_from_map(map_path), risk);
  for (const auto& [name, hash] : inputs.hashes) {
    if (contains(name, ".zone")) require_unchanged(name, risk);
  }
}

void Replay::compare_files(InputFiles& inputs, const std::string& ignored) const {
  if (files.empty()) return;
  const auto warn = [&](const std::string& name, const char* cause) {
    if (name != ignored) inputs.warnings.add({path::join(inputs.folder(), name)}, cause);
  };
  std::map<std::string, std::string> unread = files;
  for (const auto& [name, hash] : inputs.hashes) {
    const auto before = unread.extract(as_utf8(name));
    if (before.empty()) {
      if (!is_of_a_failure) warn(name, "this file was not read by the run that is replayed");
    } else if (has_changed(name, inputs)) {
      warn(name, "this file has changed since the run that is replayed");
    }
  }
  for (const auto& [name, hash] : unread) {
    warn(name, "this file was read by the run that is replayed, and not by this one");
  }
}

}  // namespace mapgraft
