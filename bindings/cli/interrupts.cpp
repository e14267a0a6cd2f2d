#include "interrupts.hpp"

#include <atomic>
#include <csignal>

#include "commands.hpp"

namespace cli {
namespace {

#ifdef _WIN32
constexpr int ending_signals[] = {SIGINT, SIGTERM, SIGBREAK};
#else
constexpr int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#endif

std::atomic<int> saves_in_progress = 0;
std::atomic<int> delayed_signal = 0;

// Ends the process as the signal would have, so that a shell sees the cause.
void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_ending_signal(int signal) {
  delayed_signal = signal;
  if (saves_in_progress == 0) end_by(signal);
}

void end_save() {
  if (--saves_in_progress == 0 && delayed_signal != 0) end_by(delayed_signal);
}

}  // namespace

void delay_signals_while_saving() {
  for (const int signal : ending_signals) {
    // A signal that is ignored, as under nohup, stays ignored.
    if (std::signal(signal, on_ending_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

SaveInProgress::SaveInProgress() {
  ++saves_in_progress;
  if (delayed_signal == 0) return;
  end_save();
  throw Failure("interrupted");
}

SaveInProgress::~SaveInProgress() { end_save(); }

}  // namespace cli
