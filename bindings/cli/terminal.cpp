#include "terminal.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#endif

namespace cli {
namespace {

constexpr int no_byte = -1;
constexpr int hung_up = -2;

#ifdef _WIN32

int read_byte(bool wait) {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  if (!wait && WaitForSingleObject(input, 50) != WAIT_OBJECT_0) return no_byte;
  unsigned char byte = 0;
  DWORD got = 0;
  return ReadFile(input, &byte, 1, &got, nullptr) != 0 && got == 1 ? byte : hung_up;
}

#else

volatile std::sig_atomic_t was_killed = 0;

void note_signal(int signal) { was_killed = signal == SIGWINCH ? was_killed : 1; }

int read_byte(bool wait) {
  // A signal can come just before the wait, so even a long one ends now and then.
  pollfd input{STDIN_FILENO, POLLIN, 0};
  int ready = 0;
  while (was_killed == 0 && (ready = poll(&input, 1, wait ? 500 : 50)) == 0 && wait) {
  }
  if (was_killed != 0) return hung_up;
  if (ready <= 0) return ready == 0 || errno == EINTR ? no_byte : hung_up;
  unsigned char byte = 0;
  return read(STDIN_FILENO, &byte, 1) == 1 ? byte : hung_up;
}

#endif

std::string read_escape_sequence() {
  const int opener = read_byte(false);
  if (opener != '[' && opener != 'O') return "escape";
  std::string sequence;
  for (int byte = read_byte(false); byte >= 0; byte = read_byte(false)) {
    sequence += static_cast<char>(byte);
    if (byte >= '@') break;
  }
  const std::map<std::string, std::string> names = {
      {"A", "up"},       {"B", "down"},       {"C", "right"},   {"D", "left"},
      {"5~", "page-up"}, {"6~", "page-down"}, {"3~", "delete"}, {"23~", "f11"}};
  const auto found = names.find(sequence);
  return found == names.end() ? "" : found->second;
}

void send(const char* text) {
  std::fputs(text, stdout);
  std::fflush(stdout);
}

constexpr const char* enter_screen = "\x1b[?1049h\x1b[?25l";
constexpr const char* leave_screen = "\x1b[?25h\x1b[?1049l";

}  // namespace

#ifdef _WIN32

struct Terminal::Modes {
  DWORD input = 0;
  DWORD output = 0;
};

bool Terminal::is_present() {
  return _isatty(_fileno(stdin)) != 0 && _isatty(_fileno(stdout)) != 0;
}

bool Terminal::takes_escapes(std::FILE* stream) {
  HANDLE console = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

Terminal::Terminal() : before_(std::make_unique<Modes>()) {
  GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &before_->input);
  GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &before_->output);
  SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), ENABLE_VIRTUAL_TERMINAL_INPUT);
  SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE),
                 before_->output | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  send(enter_screen);
}

Terminal::~Terminal() {
  send(leave_screen);
  SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), before_->input);
  SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), before_->output);
}

Terminal::Size Terminal::size() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) == 0) return {80, 24};
  return {screen.srWindow.Right - screen.srWindow.Left + 1,
          screen.srWindow.Bottom - screen.srWindow.Top + 1};
}

#else

struct Terminal::Modes {
  termios modes{};
};

bool Terminal::is_present() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

bool Terminal::takes_escapes(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

Terminal::Terminal() : before_(std::make_unique<Modes>()) {
  tcgetattr(STDIN_FILENO, &before_->modes);
  termios raw = before_->modes;
  raw.c_lflag &= ~static_cast<tcflag_t>(ECHO | ICANON | ISIG | IEXTEN);
  raw.c_iflag &= ~static_cast<tcflag_t>(IXON);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  for (const int signal : {SIGHUP, SIGTERM, SIGINT, SIGWINCH}) std::signal(signal, note_signal);
  send(enter_screen);
}

Terminal::~Terminal() {
  send(leave_screen);
  tcsetattr(STDIN_FILENO, TCSANOW, &before_->modes);
}

Terminal::Size Terminal::size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) return {80, 24};
  return {window.ws_col, window.ws_row};
}

#endif

std::string Terminal::read_key() {
  const int byte = read_byte(true);
  if (byte < 0) return byte == hung_up ? "closed" : "";
  if (byte == '\x1b') return read_escape_sequence();
  if (byte == '\r' || byte == '\n') return "enter";
  if (byte == '\x7f' || byte == '\b') return "backspace";
  return {static_cast<char>(byte)};
}

}  // namespace cli
