// A file is saved under a temporary name and then renamed. Ctrl-C in between would leave that
// temporary file behind, so the signal waits for the saves that are under way.
#pragma once

namespace cli {

// Call it once, at the start.
void delay_signals_while_saving();

// Hold one around each save, on any thread. It throws if a signal has already come.
class SaveInProgress {
 public:
  SaveInProgress();
  SaveInProgress(const SaveInProgress&) = delete;
  SaveInProgress& operator=(const SaveInProgress&) = delete;
  ~SaveInProgress();
};

}  // namespace cli
