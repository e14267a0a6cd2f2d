#include "measure.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace bench {

double milliseconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

namespace {

double cpu_milliseconds_of(const Work& work) {
  const auto used = [] {
    double total = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
      rusage usage{};
      getrusage(who, &usage);
      total += 1e3 * static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               1e-3 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    }
    return total;
  };
  const double start = used();
  work();
  return used() - start;
}

std::vector<double> medians_of(const std::vector<Work>& works, double (*measure)(const Work&)) {
  std::vector<std::vector<double>> samples(works.size());
  double total = 0;
  for (int round = 0; round < 5 || (total < 800 && round < 5000); ++round) {
    for (size_t i = 0; i < works.size(); ++i) {
      total += samples[i].emplace_back(measure(works[i]));
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& times : samples) {
    std::sort(times.begin(), times.end());
    medians.push_back(times[times.size() / 2]);
  }
  return medians;
}

// The number on the file's first line that starts with `name`.
double number_after(const std::string& name, const std::string& path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(name)) return std::stod(line.substr(name.size()));
  }
  throw std::runtime_error(path + " does not report " + name);
}

double status_bytes(const std::string& name) {
  return number_after(name, "/proc/self/status") * 1024;
}

// Runs a program with its output thrown away.
void run_silently(std::vector<const char*> words) {
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawnp(&child, words[0], &actions, nullptr,
                            const_cast<char* const*>(words.data()), environ);
  if (status == 0) waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) throw std::runtime_error(std::string(words[0]) + " failed");
}

}  // namespace

void keep_memory_cold() { mallopt(M_MMAP_THRESHOLD, 128 * 1024); }

std::vector<double> time_together(const std::vector<Work>& works) {
  return medians_of(works, milliseconds_of);
}

std::vector<double> cpu_time_together(const std::vector<Work>& works) {
  return medians_of(works, cpu_milliseconds_of);
}

void run_cat(const std::vector<std::string>& paths) {
  constexpr size_t batch = 2000;
  for (size_t first = 0; first < paths.size(); first += batch) {
    std::vector<const char*> words = {"cat", "--"};
    for (size_t i = first; i < std::min(first + batch, paths.size()); ++i)
      words.push_back(paths[i].c_str());
    run_silently(std::move(words));
  }
}

void run_program(const std::vector<std::string>& words) {
  std::vector<const char*> all;
  all.reserve(words.size());
  for (const std::string& word : words) all.push_back(word.c_str());
  run_silently(std::move(all));
}

double count_instructions(const std::vector<std::string>& words) {
  const std::string profile =
      std::filesystem::temp_directory_path() / ("mapgraft-callgrind-" + std::to_string(getpid()));
  const std::string option = "--callgrind-out-file=" + profile;
  std::vector<const char*> all = {"valgrind", "-q", "--tool=callgrind", option.c_str()};
  for (const std::string& word : words) all.push_back(word.c_str());
  run_silently(std::move(all));
  const double count = number_after("summary:", profile);
  std::filesystem::remove(profile);
  return count;
}

void run_in_child(const Work& work) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      work();
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
      _exit(1);
    }
    _exit(0);
  }
  int status = 1;
  if (child > 0) waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error("a step of the benchmark failed");
}

double peak_memory(const Work& work) {
  // Freed pages go back first, so that the work cannot hide in them.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  const double before = status_bytes("VmRSS:");
  work();
  return std::max(status_bytes("VmHWM:") - before, 0.0);
}

PeerRun run_peer(const std::string& command, const std::string& map) {
  std::string output;
  rusage usage{};
  int status = 0;
  const std::string script = "exec " + command + " \"$0\"";
  const double life = milliseconds_of([&] {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
    const pid_t child = fork();
    if (child == 0) {
      dup2(ends[1], STDOUT_FILENO);
      execl("/bin/sh", "sh", "-c", script.c_str(), map.c_str(), nullptr);
      _exit(127);
    }
    close(ends[1]);
    std::array<char, 4096> chunk{};
    for (ssize_t got = 0; (got = read(ends[0], chunk.data(), chunk.size())) > 0;) {
      output.assign(chunk.data(), static_cast<size_t>(got));
    }
    close(ends[0]);
    wait4(child, &status, 0, &usage);
  });
  if (status != 0) throw std::runtime_error("the peer failed on " + map);
  output.erase(output.find_last_not_of('\n') + 1);
  const double told = std::atof(output.substr(output.rfind('\n') + 1).c_str());
  return {told > 0 ? told : life, static_cast<double>(usage.ru_maxrss) * 1024};
}

}  // namespace bench
