#include "tools/check/baseline.hpp"

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

constexpr std::array<std::string_view, 5> keys = {"map", "name", "file", "op", "cause"};

// A message's first line, without the cells and the line numbers in it, and without a list of known
// keys, which grows from release to release.
std::string without_places(std::string_view message) {
  message = message.substr(0, std::min(message.find('\n'), message.find("; expected one of ")));
  std::string kept;
  for (size_t at = 0; at < message.size(); ++at) {
    kept += message[at];
    if (message[at] != '(' && message[at] != ':') continue;
    const size_t end = std::min(message.find_first_not_of("0123456789,", at + 1), message.size());
    at = end - 1;
  }
  return kept;
}

}  // namespace

std::string cause_of_turn_warning(std::string_view type) { return fmt::format("turning {}", type); }

void KnownExtent::add(const Finding& finding) {
  count += finding.count();
  if (finding.in_variant) variant_cells.insert(finding.cells.begin(), finding.cells.end());
}

bool KnownExtent::covers(const Finding& finding) const {
  return count >= finding.count() && (!finding.in_variant || variant_cells.empty() ||
                                      std::ranges::includes(variant_cells, finding.cells));
}

Baseline::Baseline(const Files& files, const std::string& path)
    : files_(files), folder_(path::folder_of(files.absolute(path))) {}

Baseline Baseline::read(const Files& files, const std::string& path) {
  Baseline baseline(files, path);
  const Source source = Source::read(files, path);
  // CI names this file, but a pull request may make it a link to any other, which an error would
  // quote.
  if (!contains(source.text(), "\"baseline\""))
    throw Error(ErrorCode::config, {path}, "this is not a baseline",
                "write one with --write-baseline");
  const Json json = read_jsonc(source);
  Fields file(Setting(json, path));
  const Setting format = file.require("baseline");
  if (format.integer(1, INT32_MAX) != 1)
    format.fail("this baseline is of a later format", "update mapgraft, or write it again");
  for (const Setting& item : file.require("findings").list()) {
    Fields entry(item);
    Key key;
    for (size_t i = 0; i < keys.size(); ++i) key.at(i) = entry.require(keys.at(i)).text();
    // Baselines may hold a turn's warning by its message, which starts with the type.
    if (std::string& cause = key.back(); cause.ends_with("; give it a rule in mapgraft.jsonc"))
      cause = cause_of_turn_warning(cause.substr(0, cause.find(' ')));
    KnownExtent& known = baseline.known_[key];
    known.count += static_cast<size_t>(entry.integer_or("count", 1, INT32_MAX, 1));
    const std::optional<Setting> cells = entry.find("cells");
    for (const Setting& cell : cells ? cells->list() : std::vector<Setting>()) {
      const std::vector<Setting> parts = cell.list();
      if (parts.size() != 3) cell.must_be("three numbers: x, y and z");
      const auto part = [&](size_t i) { return parts[i].integer(-limits::cells, limits::cells); };
      known.variant_cells.insert({part(0), part(1), part(2)});
    }
  }
  return baseline;
}

std::string Baseline::from_folder(const std::string& path) const {
  return as_utf8(path::relative(files_.absolute(path), folder_));
}

Baseline::Key Baseline::key_of(const CheckResult& result, const Finding& finding) const {
  std::string cause = finding.cause.empty() ? without_places(finding.message) : finding.cause;
  // A path in a message starts as the one that the check was given does, as in "./" or "/home/".
  for (size_t start = 0, end = 0; start < cause.size(); start = end + 1) {
    end = std::min(cause.find(' ', start), cause.size());
    const std::string_view word = std::string_view(cause).substr(start, end - start);
    if (!contains(word, ".")) continue;
    const size_t folders = word.rfind('/') + 1;
    cause.erase(start, folders);
    end -= folders;
  }
  return {from_folder(result.path), finding.name, from_folder(finding.where.file),
          as_utf8(finding.op), as_utf8(cause)};
}

void Baseline::add(const CheckResult& result) {
  for (const Finding& finding : result.findings) {
    if (!finding.is_fault) known_[key_of(result, finding)].add(finding);
  }
}

void Baseline::apply(CheckResult& result) {
  result.in_baseline = std::erase_if(result.findings, [&](const Finding& finding) {
    const auto known = finding.is_fault ? known_.end() : known_.find(key_of(result, finding));
    if (known == known_.end() || !known->second.covers(finding)) return false;
    known->second.count -= finding.count();
    return true;
  });
}

void Baseline::write(JsonWriter& json) const {
  json.begin_object().field("baseline", 1).key("findings").begin_list();
  for (const auto& [key, known] : known_) {
    json.begin_object();
    for (size_t i = 0; i < keys.size(); ++i) json.field(keys.at(i), key.at(i));
    json.field("count", known.count);
    if (!known.variant_cells.empty()) json.list("cells", known.variant_cells);
    json.end_object();
  }
  json.end_list().end_object();
}

}  // namespace mapgraft
