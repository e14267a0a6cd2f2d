#include "tools/check/findings.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace mapgraft {

Finding Finding::of(const Error& error) {
  Finding finding{"", error.where, error.cause};
  finding.name = name_of(error.code);
  finding.is_fault = true;
  if (!error.advice.empty()) finding.message += "\n  " + error.advice;
  if (error.site) finding.at = Coord{(*error.site)[0], (*error.site)[1], (*error.site)[2]};
  finding.op = error.op;
  return finding;
}

Finding Finding::in_file(const Variant& variant, Coord at, std::string cause, std::string message) {
  Finding finding{std::move(cause), variant.where(at), std::move(message), at, false};
  finding.cells = {at};
  return finding;
}

Finding* CheckResult::find_like(const Finding& finding) {
  const auto found = std::ranges::find_if(findings, [&](const Finding& known) {
    if (!finding.cells.empty()) {
      return known.cause == finding.cause && known.name == finding.name &&
             known.where.file == finding.where.file && known.op == finding.op;
    }
    return known.where.line == finding.where.line && known.message == finding.message &&
           known.where.file == finding.where.file && (known.is_fault || known.at == finding.at);
  });
  return found == findings.end() ? nullptr : &*found;
}

// Past the limit a few of each kind are still kept, so that a flood of one cannot hide another.
bool CheckResult::has_room_for(const Finding& finding) const {
  constexpr ptrdiff_t few = 10;
  const auto is_alike = [&](const Finding& it) {
    return it.name == finding.name && it.op == finding.op;
  };
  return findings.size() < limits::findings || (findings.size() < 2 * limits::findings &&
                                                std::ranges::count_if(findings, is_alike) < few);
}

void CheckResult::add(Finding finding) {
  if (finding.where.file.empty()) finding.where.file = path;
  if (Finding* known = find_like(finding)) {
    const size_t before = known->cells.size();
    known->cells.merge(finding.cells);
    known->is_of_combinations |= finding.is_of_combinations && known->cells.size() > before;
  } else if (finding.is_fault || has_room_for(finding)) {
    findings.push_back(std::move(finding));
  } else {
    has_more = true;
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
  return static_cast<size_t>(std::ranges::count_if(findings, &Finding::is_fault));
}

size_t CheckResult::errors() const {
  return static_cast<size_t>(std::ranges::count_if(findings, &Finding::is_error));
}

}  // namespace mapgraft
