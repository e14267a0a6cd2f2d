#include "run/replay.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "ops/keys.hpp"
#include "run/report.hpp"

namespace mapgraft {
namespace {

ForcedChoice read_choice(Fields& choice) {
  ForcedChoice forced{ForcedChoice::Source::report};
  if (const auto variant = choice.find("variant")) forced.choice = variant->text_or_integer();
  forced.skipped = choice.text_or("skipped");
  forced.file = choice.text_or("file");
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
  replay.config = fields.text_or("config");
  replay.rules = fields.text_or("rules");
  replay.types = fields.text_or("types");
  if (const auto setting = fields.find("dialect")) replay.dialect = read_dialect(*setting);
  if (const auto setting = fields.find("modules")) replay.modules = setting->boolean();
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

void Replay::compare_choices(const std::vector<Choice>& made, Warnings& warnings) const {
  for (const Choice& choice : made) {
    const auto found = choices.find({choice.label, choice.site});
    if (found == choices.end() || choice.variant == nullptr || choice.variant->has_own_name) {
      continue;
    }
    const ForcedChoice& forced = found->second;
    if (forced.choice != choice.variant->name || !forced.from ||
        forced.from == choice.variant->box.corner) {
      continue;
    }
    warnings.add(choice.variant->where(),
                 fmt::format("variant {} was at ({}) when the report was made, so this may be "
                             "another room; names do not shift as numbers do",
                             forced.choice, forced.from->text()));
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
    } else if (before.mapped().empty() || !hex_of(hash).starts_with(before.mapped())) {
      warn(name, "this file has changed since the run that is replayed");
    }
  }
  for (const auto& [name, hash] : unread) {
    warn(name, "this file was read by the run that is replayed, and not by this one");
  }
}

}  // namespace mapgraft
