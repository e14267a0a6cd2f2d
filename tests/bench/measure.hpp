// Cold timings as medians of one interleaved run, and peak memory.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

using Work = std::function<void()>;

// Makes large buffers new pages on every call, as in a server that loads a map once.
void keep_memory_cold();

double milliseconds_of(const Work& work);

// The median milliseconds of each, taken in turn so that the machine's moods fall on all alike.
std::vector<double> time_together(const std::vector<Work>& works);

// The same for processor time, in the kernel and in child processes too.
std::vector<double> cpu_time_together(const std::vector<Work>& works);

// Runs `cat` on these files, with its output thrown away.
void run_cat(const std::vector<std::string>& paths);

void run_program(const std::vector<std::string>& words);  // its output is thrown away

void run_in_child(const Work& work);

// The most bytes that the work adds to the resident memory.
double peak_memory(const Work& work);

// The instructions that a program executes, by valgrind's callgrind. It does not count the
// kernel's.
double count_instructions(const std::vector<std::string>& words);

struct PeerRun {
  double milliseconds;  // the number that it printed last, or else its whole life
  double peak_bytes;
};
PeerRun run_peer(const std::string& command, const std::string& map);

}  // namespace bench
