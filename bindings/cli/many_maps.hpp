// Work on many maps: on every core, with the results in a stable order.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "commands.hpp"
#include "library.hpp"

namespace cli {

// The arguments' paths, with each folder as its maps that have a config, and its lone configs.
struct Expansion {
  std::vector<std::string> files;
  bool has_warned;  // of a folder that has neither, or that is left out
  std::map<std::string, std::string>
      found_in;  // for each file that the user has not named, its folder

  // The text of these options, for a call on one of the files.
  std::string options_for(const std::string& file, Json options) const;
};
// One that is kept stands among the files, for the library to refuse.
enum class EmptyFolders { warn, keep };
Expansion expand_folders(const Arguments& arguments,
                         EmptyFolders empty_folders = EmptyFolders::warn);

// The same without the lone configs. One that is named outright is a wrong call.
Expansion maps_to_roll(const Arguments& arguments);

void show_progress(const Arguments& arguments, size_t index, const std::vector<std::string>& paths);

// Calls `work(path)` on several threads, and `finish(result)` on this one, in order.
template <class Work, class Finish>
void for_each_in_order(const Arguments& arguments, const std::vector<std::string>& paths, Work work,
                       Finish finish) {
  using Value = decltype(work(paths[0]));
  std::vector<std::packaged_task<Value()>> tasks;
  std::vector<std::future<Value>> results;
  results.reserve(paths.size());
  for (const std::string& path : paths) {
    results.push_back(tasks.emplace_back([&work, &path] { return work(path); }).get_future());
  }

  std::atomic<size_t> next = 0;
  const auto take_tasks = [&](const std::stop_token& stop) {
    for (size_t i = next++; i < tasks.size() && !stop.stop_requested(); i = next++) tasks[i]();
  };
  const size_t threads = std::min<size_t>(
      arguments.jobs != 0 ? arguments.jobs : std::thread::hardware_concurrency(), paths.size());
  std::vector<std::jthread> workers;
  try {
    while (threads > 1 && workers.size() < threads) workers.emplace_back(take_tasks);
  } catch (const std::system_error&) {
    // Fewer threads will do, or none.
  }
  for (size_t i = 0; i < paths.size(); ++i) {
    show_progress(arguments, i, paths);
    if (workers.empty()) tasks[i]();
    finish(results[i].get());
  }
}

}  // namespace cli
