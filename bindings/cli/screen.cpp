#include "screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "io.hpp"
#include "mapgraft.h"
#include "terminal.hpp"

namespace cli {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr const char* clear_line = "\r\x1b[K";

// All threads share the one line.
struct ProgressLine {
  std::mutex lock;
  const bool is_on_terminal = Terminal::takes_escapes(stderr);
  Clock::time_point written = Clock::now();
  const char* step = nullptr;  // that the terminal shows
};

ProgressLine& progress_line() {
  static ProgressLine line;
  return line;
}

void show_step(void* name, const char* step, uint64_t done, uint64_t total) noexcept {
  ProgressLine& line = progress_line();
  const std::lock_guard lock(line.lock);
  const Clock::duration waited = Clock::now() - line.written;
  if (line.is_on_terminal ? step == line.step && waited < 100ms : waited < 5s) return;
  line.written += waited;
  std::array<char, 64> count{};
  if (total != 0) {
    std::snprintf(count.data(), count.size(), ", %" PRIu64 " of %" PRIu64, done, total);
  } else if (done != 0) {
    std::snprintf(count.data(), count.size(), ", %" PRIu64, done);
  }
  // On a terminal, wrapping is switched off meanwhile, so that a narrow one keeps to one line.
  std::fprintf(stderr, line.is_on_terminal ? "\r\x1b[K\x1b[?7l%s: %s%s\x1b[?7h" : "%s: %s%s\n",
               static_cast<const std::string*>(name)->c_str(), step, count.data());
  if (line.is_on_terminal) line.step = step;
}

// FILE:LINE:COLUMN: SEVERITY [NAME]: MESSAGE
std::string coloured_line(std::string_view line) {
  constexpr std::pair<std::string_view, int> colours[] = {
      {": fault [", 31}, {": error [", 31}, {": warning [", 33}};
  for (const auto& [mark, colour] : colours) {
    const size_t start = line.find(mark);
    const size_t end = line.find("]:", start);
    if (end == std::string_view::npos || line.starts_with(' ')) continue;
    return fmt::format("\x1b[1m{}\x1b[{}m{}\x1b[0m{}", line.substr(0, start + 2), colour,
                       line.substr(start + 2, end - start - 1), line.substr(end + 1));
  }
  return std::string(line);
}

}  // namespace

ProgressDisplay::ProgressDisplay(const Arguments& arguments, const std::string& path)
    : name_(utf8_of(path_of(path).filename())) {
  if (name_.empty()) name_ = path;
  name_ = printable(name_);
  progress_line();  // its clock starts now
  if (!arguments.quiet) mapgraft_on_progress(show_step, &name_);
}

ProgressDisplay::~ProgressDisplay() {
  mapgraft_on_progress(nullptr, nullptr);
  clear_progress();
}

void clear_progress() noexcept {
  ProgressLine& line = progress_line();
  const std::lock_guard lock(line.lock);
  if (std::exchange(line.step, nullptr) != nullptr) std::fputs(clear_line, stderr);
}

std::string with_colour(std::string_view findings) {
  const char* refusal = std::getenv("NO_COLOR");
  if ((refusal != nullptr && *refusal != '\0') || !Terminal::takes_escapes(stdout))
    return std::string(findings);
  std::string text;
  while (!findings.empty()) {
    const size_t size = std::min(findings.find('\n'), findings.size() - 1) + 1;
    text += coloured_line(findings.substr(0, size));
    findings.remove_prefix(size);
  }
  return text;
}

}  // namespace cli
