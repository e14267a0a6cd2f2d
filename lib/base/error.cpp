#include "base/error.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace mapgraft {

std::string_view name_of(ErrorCode code) {
  constexpr std::array<std::string_view, 12> names = {"argument", "file",   "syntax", "config",
                                                      "pool",     "bounds", "tile",   "pick",
                                                      "replay",   "limit",  "memory", "internal"};
  return names.at(static_cast<size_t>(code));
}

std::string Location::text() const {
  if (line == 0) return printable(file);
  if (column == 0) return fmt::format("{}:{}", printable(file), line);
  return fmt::format("{}:{}:{}", printable(file), line, column);
}

Error::Error(ErrorCode kind, Location place, std::string why, std::string remedy)
    : code(kind), where(std::move(place)), cause(std::move(why)), advice(std::move(remedy)) {}

std::string Error::text() const {
  std::string text = Warnings::Warning{where, cause}.text();
  for (const std::string& step : trail) text += "\n  " + step;
  if (!advice.empty()) text += "\n  " + advice;
  return printable_lines(text);
}

std::string Warnings::Warning::text() const {
  return printable_lines(where.file.empty() ? cause : where.text() + ": " + cause);
}

bool Warnings::full() const { return warnings_.size() > limits::warnings; }

void Warnings::add(Location where, std::string cause, std::string key) {
  const auto same = [&](const Warning& known) {
    return known.where.line == where.line && known.cause == cause && known.where.file == where.file;
  };
  if (full() || std::ranges::any_of(warnings_, same)) return;
  if (warnings_.size() == limits::warnings) {
    warnings_.push_back(
        {{}, fmt::format("warnings after the first {} are left out", limits::warnings), "flood"});
  } else {
    warnings_.push_back({std::move(where), std::move(cause), std::move(key)});
  }
}

}  // namespace mapgraft
