#include "tools/check/baseline.hpp"

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

constexpr int baseline_format = 2;
constexpr std::array<std::string_view, 5> keys = {"map", "name", "file", "op", "cause"};

// A roll's error has no cause, but `diff` must know it on both sides of a change. This is its
// message's first line, without the cells and the line numbers in it.
std::string without_places(std::string_view message) {
  message = message.substr(0, message.find('\n'));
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
  const int version = format.integer(1, INT32_MAX);
  if (version > baseline_format)
    format.fail("this baseline is of a later format", "update mapgraft, or write it again");
  for (const Setting& item : file.require("findings").list()) {
    Fields entry(item);
    Key key;
    for (size_t i = 0; i < keys.size(); ++i) key.at(i) = entry.require(keys.at(i)).text();
    if (version == 1) key.back() = cause_in_format_1(key[1], key.back());
    KnownExtent& known = baseline.known_[key];
    known.count += static_cast<size_t>(entry.integer_or("count", 1, INT32_MAX, 1));
    for (const Setting& cell : entry.list_or_none("cells")) {
      const auto parts =
          cell.integers(3, -limits::cells, limits::cells, "three numbers: x, y and z");
      known.variant_cells.insert({parts[0], parts[1], parts[2]});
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

void Baseline::add(const std::vector<CheckResult>& results) {
  for (const CheckResult& result : results) {
    for (const std::vector<Finding>* findings : {&result.findings, &result.in_baseline}) {
      for (const Finding& finding : *findings) {
        if (!finding.is_fault) known_[key_of(result, finding)].add(finding);
      }
    }
  }
}

void Baseline::drop_checked(const std::vector<CheckResult>& results) {
  std::set<std::string> checked;
  for (const CheckResult& result : results) checked.insert(files_.real(result.path));
  std::erase_if(known_, [&](const auto& entry) {
    const std::string map = path::normal(path::join(folder_, entry.first[0]));
    return files_.kind(map) == FileKind::missing || checked.contains(files_.real(map));
  });
}

void Baseline::apply(CheckResult& result) {
  for (Finding& finding : std::exchange(result.findings, {})) {
    const auto known = finding.is_fault ? known_.end() : known_.find(key_of(result, finding));
    const bool is_known = known != known_.end() && known->second.covers(finding);
    if (is_known) known->second.count -= finding.count();
    (is_known ? result.in_baseline : result.findings).push_back(std::move(finding));
  }
}

std::string Baseline::text(std::string_view line_end) const {
  std::vector<std::string> entries;
  for (const auto& [key, known] : known_) {
    JsonWriter json;
    json.begin_object();
    for (size_t i = 0; i < keys.size(); ++i) json.field(keys.at(i), key.at(i));
    json.field("count", known.count);
    if (!known.variant_cells.empty()) json.list("cells", known.variant_cells);
    entries.push_back(std::string(line_end) + json.end_object().take());
  }
  return fmt::format(R"({{"baseline":{0},"findings":[{1}{2}]}}{2})", baseline_format,
                     joined(entries, ","), line_end);
}

}  // namespace mapgraft
