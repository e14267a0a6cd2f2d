// A terminal that gives single keys and shows a whole screen, and is put back afterwards.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace cli {

class Terminal {
 public:
  static bool is_present();

  // Whether the stream is a terminal that obeys escape sequences.
  static bool takes_escapes(std::FILE* stream);

  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  struct Size {
    int columns;
    int rows;
  };
  static Size size();

  // A character, or "up", "down", "left", "right", "page-up", "page-down", "delete", "f11",
  // "escape", "enter" or "backspace". "" asks for a redraw. "closed" is a hang-up or a kill.
  static std::string read_key();

 private:
  struct Modes;
  std::unique_ptr<Modes> before_;
};

}  // namespace cli
