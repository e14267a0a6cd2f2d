// Findings as text, as JSON and as GitHub's workflow commands.
#include <algorithm>

#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/check/findings.hpp"

namespace mapgraft {
namespace {

std::string_view basis_of(const Proof& proof) { return proof.is_proved() ? "proved" : "sampled"; }

void write_basis(JsonWriter& json, const Proof& proof) {
  json.field("basis", basis_of(proof));
  if (!proof.is_proved()) json.field("why_sampled", proof.why_sampled);
}

std::string summary_of(const CheckResult& result) {
  if (result.is_passed_over) return result.path + ": not checked";
  std::string start = fmt::format("{}: {}", result.path, counts_of(result));
  if (!result.of_faults.is_proved()) return start + "; " + text_of(result.of_faults);
  if (result.of_faults.rolls == 0) return start;
  if (!result.is_rolled)
    return start +
           (result.is_compared ? "; compared with the old map" : "; nothing in it is rolled");
  if (result.faults() != 0 || result.as_before != 0) return start + "; proved";
  return fmt::format("{}; proved: no roll fails ({})", start,
                     count_of(result.placements, "placement"));
}

// The lines that say which rules applied.
std::vector<std::string> rules_of(const CheckResult& result) {
  if (result.rule_sets.empty()) return {};
  std::vector<std::string_view> applied;
  std::vector<std::string> lines(1);
  for (const auto& [name, why] : result.rule_sets) {
    if (why.empty()) applied.push_back(name);
    if (!why.empty()) lines.push_back(fmt::format("rules left out: {}, since {}", name, why));
  }
  lines[0] = "rules applied: " + joined(applied, ", ");
  if (result.waived != 0)
    lines[0] += fmt::format("; {} waived", count_of(result.waived, "finding"));
  if (applied.empty()) lines.erase(lines.begin());
  if (!result.switched_off.empty())
    lines.push_back("rules switched off: " + joined(result.switched_off, ", "));
  if (result.of_play.rolls != 0) lines.push_back("play: " + text_of(result.of_play));
  return lines;
}

std::string body_of(const Finding& finding) {
  std::string body = finding.message;
  if (finding.at) {
    body += fmt::format("\n  at ({}) of {}", finding.at->text(),
                        finding.at_is_on_map ? "the map" : "this file");
    if (finding.count() > 1) body += " and on " + count_of(finding.count() - 1, "more cell");
    if (finding.in_variant)
      body += fmt::format(", from ({}) of this file", finding.in_variant->text());
  }
  if (!finding.op.empty()) {
    body += fmt::format("{} operation {}", finding.at ? "," : "\n  in", finding.op);
  }
  if (!finding.command.empty()) body += "\n  to see it: " + finding.command;
  if (!finding.help.empty()) body += "\n  to mend it: mapgraft's " + finding.help;
  return printable_lines(body);
}

// A workflow command ends at its line's end, and a property at a comma or a colon.
std::string github_escaped(std::string_view text, std::string_view also = {}) {
  std::string escaped;
  for (const char c : as_utf8(text)) {
    const bool special = c == '%' || c == '\n' || c == '\r' || also.find(c) != nowhere;
    escaped += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return printable(escaped);
}

// GitHub matches a file only by its plain path. It shows ten annotations of each level, and the
// rest only in the log, without their properties; so the message has the place and the name too.
std::string as_github(const Finding& finding) {
  const Location place(path::normal(finding.where.file), std::max(finding.where.line, 1),
                       std::max(finding.where.column, 1));
  return fmt::format(
      "::{} file={},line={},col={},title=mapgraft {}::{}\n",
      finding.is_fault || finding.is_error ? "error" : "warning", github_escaped(place.file, ":,"),
      place.line, place.column, finding.name,
      github_escaped(fmt::format("{}\n  {} [{}]", body_of(finding), place.text(), finding.name)));
}

std::string as_text(const Finding& finding) {
  return fmt::format("{}: {} [{}]: {}\n", finding.where.text(), severity_of(finding), finding.name,
                     body_of(finding));
}

// Maps that share a file share its findings, and each is told once.
CheckResult merged(const std::vector<CheckResult>& results) {
  CheckResult all{""};
  std::map<std::tuple<std::string, std::string, int, std::string>, const CheckResult*> tellers;
  for (const CheckResult& result : results) {
    const auto is_its_to_tell = [&](const Finding& it) {
      const std::tuple key(it.name, path::normal(it.where.file), it.where.line,
                           it.cause.empty() ? it.message : it.cause);
      return tellers.try_emplace(key, &result).first->second == &result;
    };
    std::ranges::copy_if(result.findings, std::back_inserter(all.findings), is_its_to_tell);
    std::ranges::copy_if(result.in_baseline, std::back_inserter(all.in_baseline), is_its_to_tell);
    all.as_before += result.as_before;
    all.has_more = all.has_more || result.has_more;
  }
  return all;
}

void write_checked(JsonWriter& json, const CheckResult& result) {
  write_basis(json.begin_object().field("path", result.path), result.of_faults);
  if (result.has_more) json.field("has_more", true);
  json.field("placements", result.placements).field("rolls", result.of_faults.rolls);
  if (!result.in_baseline.empty()) json.field("in_baseline", result.in_baseline.size());
  if (result.as_before != 0) json.field("from_before", result.as_before);
  if (result.of_play.rolls != 0) {
    write_basis(json.key("play").begin_object(), result.of_play);
    json.field("rolls", result.of_play.rolls).end_object();
  }
  if (!result.rule_sets.empty()) {
    json.key("rules").begin_object().key("applied").begin_list();
    for (const auto& [name, why] : result.rule_sets) {
      if (why.empty()) json.value(name);
    }
    json.end_list().key("left_out").begin_object();
    for (const auto& [name, why] : result.rule_sets) {
      if (!why.empty()) json.field(name, why);
    }
    json.end_object().list("off", result.switched_off).field("waived", result.waived).end_object();
  }
  json.end_object();
}

}  // namespace

std::string text_of(const Proof& proof) {
  return fmt::format("{} over {}{}{}", basis_of(proof), count_of(proof.rolls, "roll"),
                     proof.is_proved() ? "" : ", since ", proof.why_sampled);
}

std::string counts_of(const CheckResult& result) {
  std::string counts = count_of(result.faults(), "fault");
  if (result.errors() != 0) counts += ", " + count_of(result.errors(), "error");
  counts += ", " + count_of(result.findings.size() - result.faults() - result.errors(), "warning");
  if (!result.in_baseline.empty())
    counts += fmt::format(", {} more in the baseline", result.in_baseline.size());
  if (result.as_before != 0)
    counts += fmt::format(", {} more from before the change", result.as_before);
  return counts + (result.has_more ? ", and more that are left out" : "");
}

std::string_view severity_of(const Finding& finding) {
  return finding.is_fault ? "fault" : finding.is_error ? "error" : "warning";
}

FindingFormat read_finding_format(Fields& options) {
  const std::optional<Setting> format = options.find("format");
  return format ? static_cast<FindingFormat>(format->one_of({"text", "json", "github"}))
                : FindingFormat::text;
}

void write_finding(JsonWriter& json, const Finding& finding, const CheckResult& result) {
  json.begin_object()
      .field("path", result.path)
      .field("severity", severity_of(finding))
      .field("name", finding.name);
  json.field("file", finding.where.file)
      .field("line", std::max(finding.where.line, 1))
      .field("column", std::max(finding.where.column, 1));
  json.field("at", finding.at);
  if (finding.at) json.field("at_in", finding.at_is_on_map ? result.path : finding.where.file);
  if (finding.in_variant) json.field("in_variant", *finding.in_variant);
  finding.op.empty() ? json.key("op").null() : json.field("op", finding.op);
  finding.cause.empty() ? json.key("cause").null() : json.field("cause", finding.cause);
  json.field("message", finding.message).field("count", finding.count());
  finding.command.empty() ? json.key("command").null() : json.field("command", finding.command);
  if (!finding.help.empty()) json.field("help", finding.help);
  json.end_object();
}

void write_results(JsonWriter& json, const std::vector<CheckResult>& results) {
  size_t faults = 0;
  size_t errors = 0;
  size_t findings = 0;
  json.field("format", 1).key("checked").begin_list();
  for (const CheckResult& result : results) {
    faults += result.faults();
    errors += result.errors();
    findings += result.findings.size();
    write_checked(json, result);
  }
  json.end_list().key("notes").begin_list();
  for (const CheckResult& result : results) {
    if (!result.note.empty())
      json.begin_object().field("path", result.path).field("note", result.note).end_object();
  }
  json.end_list().field("faults", faults).field("errors", errors);
  json.field("warnings", findings - faults - errors).key("findings").begin_list();
  for (const CheckResult& result : results) {
    for (const Finding& finding : result.findings) write_finding(json, finding, result);
  }
  json.end_list();
}

std::string write_results(const std::vector<CheckResult>& results, FindingFormat format) {
  if (format == FindingFormat::json) {
    JsonWriter json;
    write_results(json.begin_object(), results);
    return json.end_object().take();
  }
  const bool github = format == FindingFormat::github;
  std::string text;
  // For GitHub, no line but a finding's may start with a user's text.
  const auto add_line = [&](std::string_view start, const std::string& line) {
    text +=
        fmt::format("{}{}\n", start, github ? github_escaped(printable(line)) : printable(line));
  };
  const CheckResult told = results.size() == 1 ? results[0] : merged(results);
  for (const Finding& finding : told.findings)
    text += github ? as_github(finding) : as_text(finding);
  if (results.size() == 1) {
    if (!told.note.empty()) add_line("note: ", told.note);
    for (const std::string& line : rules_of(told)) add_line("", line);
    add_line(github ? "checked " : "", summary_of(told));
  } else {
    for (const std::string& line : total_of(results, told)) add_line("", line);
  }
  return text;
}

}  // namespace mapgraft
