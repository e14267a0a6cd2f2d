#include "check/findings.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

std::string_view basis_of(const CheckResult& result) {
  return result.why_sampled.empty() ? "proved" : "sampled";
}

std::string summary_of(const CheckResult& result) {
  const size_t faults = result.faults();
  const std::string counts = fmt::format("{}, {}{}", count_of(faults, "fault"),
                                         count_of(result.findings.size() - faults, "warning"),
                                         result.has_more ? ", and more that are left out" : "");
  if (!result.why_sampled.empty()) {
    return fmt::format("{}: {}; sampled over {}, since {}", result.path, counts,
                       count_of(result.rolls, "roll"), result.why_sampled);
  }
  if (result.rolls == 0 || faults != 0) {
    return fmt::format("{}: {}{}", result.path, counts, result.rolls == 0 ? "" : "; proved");
  }
  return fmt::format("{}: {}; proved: no roll fails ({})", result.path, counts,
                     count_of(result.placements, "placement"));
}

std::string body_of(const Finding& finding) {
  std::string body = finding.message;
  if (finding.at) {
    body += fmt::format("\n  at ({}) of {}", finding.at->text(),
                        finding.at_is_on_map ? "the map" : "this file");
  }
  if (!finding.op.empty()) {
    body += fmt::format("{} operation {}", finding.at ? "," : "\n  in", finding.op);
  }
  if (!finding.command.empty()) body += "\n  to see it: " + finding.command;
  return body;
}

// A workflow command ends at its line's end, and a property at a comma or a colon.
std::string github_escaped(std::string_view text, std::string_view also = {}) {
  std::string escaped;
  for (const char c : as_utf8(text)) {
    const bool special = c == '%' || c == '\r' || c == '\n' || also.find(c) != nowhere;
    escaped += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string as_github(const Finding& finding) {
  return fmt::format(
      "::{} file={},line={},col={},title=mapgraft {}::{}\n", finding.is_fault ? "error" : "warning",
      github_escaped(finding.where.file, ":,"), std::max(finding.where.line, 1),
      std::max(finding.where.column, 1), finding.name, github_escaped(body_of(finding)));
}

std::string as_text(const Finding& finding) {
  return fmt::format("{}: {} [{}]: {}\n", finding.where.text(),
                     finding.is_fault ? "fault" : "warning", finding.name, body_of(finding));
}

std::string as_json(const std::vector<CheckResult>& results) {
  size_t faults = 0;
  size_t findings = 0;
  JsonWriter json;
  json.begin_object().field("format", 1).key("checked").begin_list();
  for (const CheckResult& result : results) {
    faults += result.faults();
    findings += result.findings.size();
    json.begin_object().field("path", result.path).field("basis", basis_of(result));
    if (!result.why_sampled.empty()) json.field("why_sampled", result.why_sampled);
    if (result.has_more) json.field("has_more", true);
    json.field("placements", result.placements).field("rolls", result.rolls).end_object();
  }
  json.end_list().key("notes").begin_list();
  for (const CheckResult& result : results) {
    if (!result.note.empty())
      json.begin_object().field("path", result.path).field("note", result.note).end_object();
  }
  json.end_list()
      .field("faults", faults)
      .field("warnings", findings - faults)
      .key("findings")
      .begin_list();
  for (const CheckResult& result : results) {
    for (const Finding& finding : result.findings) write_finding(json, finding, result);
  }
  return json.end_list().end_object().take();
}

}  // namespace

Finding Finding::of(const Error& error) {
  Finding finding{error.where, error.cause};
  finding.name = name_of(error.code);
  finding.is_fault = true;
  if (!error.advice.empty()) finding.message += "\n  " + error.advice;
  if (error.site) finding.at = Coord{(*error.site)[0], (*error.site)[1], (*error.site)[2]};
  finding.op = error.op;
  return finding;
}

void CheckResult::add(Finding finding) {
  const auto same = [&](const Finding& known) {
    return known.where.line == finding.where.line && known.message == finding.message &&
           known.where.file == finding.where.file && (known.is_fault || known.at == finding.at);
  };
  const bool is_too_many = !finding.is_fault && findings.size() >= limits::findings;
  if (is_too_many && has_more) return;
  if (finding.where.file.empty()) finding.where.file = path;
  if (std::any_of(findings.begin(), findings.end(), same)) return;
  if (is_too_many) {
    has_more = true;
  } else {
    findings.push_back(std::move(finding));
  }
}

void CheckResult::add_fault(std::string_view name, Finding finding) {
  finding.name = name;
  finding.is_fault = true;
  add(std::move(finding));
}

void CheckResult::add_warning(std::string_view name, Finding finding) {
  finding.name = name;
  add(std::move(finding));
}

size_t CheckResult::faults() const {
  return static_cast<size_t>(std::count_if(
      findings.begin(), findings.end(), [](const Finding& finding) { return finding.is_fault; }));
}

FindingFormat read_finding_format(Fields& options) {
  const std::optional<Setting> format = options.find("format");
  return format ? static_cast<FindingFormat>(format->one_of({"text", "json", "github"}))
                : FindingFormat::text;
}

void write_finding(JsonWriter& json, const Finding& finding, const CheckResult& result) {
  json.begin_object()
      .field("path", result.path)
      .field("severity", finding.is_fault ? "fault" : "warning")
      .field("name", finding.name);
  json.field("file", finding.where.file)
      .field("line", std::max(finding.where.line, 1))
      .field("column", std::max(finding.where.column, 1));
  finding.at ? json.field("at", *finding.at)
                   .field("at_in", finding.at_is_on_map ? result.path : finding.where.file)
             : json.key("at").null();
  finding.op.empty() ? json.key("op").null() : json.field("op", finding.op);
  json.field("message", finding.message);
  finding.command.empty() ? json.key("command").null() : json.field("command", finding.command);
  json.end_object();
}

std::string write_results(const std::vector<CheckResult>& results, FindingFormat format) {
  if (format == FindingFormat::json) return as_json(results);
  const bool github = format == FindingFormat::github;
  std::string text;
  for (const CheckResult& result : results) {
    for (const Finding& finding : result.findings) {
      text += github ? as_github(finding) : as_text(finding);
    }
    if (!result.note.empty()) {
      text += fmt::format("note: {}\n", github ? github_escaped(result.note) : result.note);
    }
    text += (github ? "checked " + github_escaped(summary_of(result)) : summary_of(result)) + "\n";
  }
  return text;
}

}  // namespace mapgraft
