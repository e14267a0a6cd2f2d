// The one place where C++ meets C: no exception gets past `guard`.
#pragma once

// A 32-bit host may call with its stack aligned to 4 bytes, and SSE needs 16.
#if defined(__i386__)
#define MAPGRAFT_ALIGNED_STACK __attribute__((force_align_arg_pointer))
#else
#define MAPGRAFT_ALIGNED_STACK
#endif
#ifdef _WIN32
#define MAPGRAFT_API MAPGRAFT_ALIGNED_STACK
#else
#define MAPGRAFT_API __attribute__((visibility("default"))) MAPGRAFT_ALIGNED_STACK
#endif

#include <memory>
#include <string>
#include <type_traits>
#include <variant>

#include "base/files.hpp"
#include "base/output.hpp"
#include "base/thread_slot.hpp"
#include "mapgraft.h"
#include "roll/run/options.hpp"

struct mapgraft_result {
  mapgraft::Buffer text;
  std::string report;
  std::vector<std::string> pictures{};
  std::shared_ptr<const void> checks{};  // of a check: see abi/check.cpp
};

struct mapgraft_files {
  void add(const std::string& path, std::string_view bytes) {
    std::visit([&](auto& it) { it.add(path, bytes); }, files);
  }

  std::variant<mapgraft::MemoryFiles, mapgraft::OverlayFiles> files;
};

namespace mapgraft {

// Records the exception in flight as the thread's last error.
void record_failure(ThreadSlot& slot) noexcept;
void record_error(ThreadSlot& slot, const Error& error);

// Runs the work and returns its value. If it throws, this records the error and returns NULL or -1.
template <class Work>
auto guard(Work work) noexcept {
  decltype(work()) value{};
  if constexpr (std::is_integral_v<decltype(value)>) value = -1;
  ThreadSlot* slot = make_thread_slot();
  if (slot == nullptr) return value;
  slot->is_busy = true;
  try {
    value = work();
    // Cleared only now, since an argument may be the last error's own text.
    slot->error.clear();
    slot->is_out_of_memory = false;
  } catch (...) {
    record_failure(*slot);
  }
  slot->is_busy = false;
  return value;
}

// The rest throw for a bad argument, so they are for use inside `guard`.

template <class Handle>
Handle& given(Handle* handle, std::string_view name) {
  if (handle == nullptr) throw Error(ErrorCode::argument, {}, std::string(name) + " is NULL");
  return *handle;
}

std::string path_from(const char* path);
std::string path_from(const mapgraft_files* files, const char* path);  // of a file among those
std::string_view bytes_from(const char* bytes, size_t length);
const Files& files_from(const mapgraft_files* files);

// `read` takes the keys that it knows from the options. Any other is an error.
template <class Read>
auto read_options(const char* options_json, Read read) {
  OptionsText text(options_json == nullptr ? "" : options_json);
  auto value = read(text.fields());
  text.fields().refuse_unknown_keys();
  return value;
}
template <class Read>
Read options_from(const char* options_json) {
  return read_options(options_json, [](Fields& fields) { return Read(fields); });
}

// The options of a tool, which tells this thread's listener how it gets on.
template <class ToolOptions>
ToolOptions tool_options_from(const char* options_json) {
  auto options = options_from<ToolOptions>(options_json);
  options.run.progress = find_thread_slot()->progress;
  return options;
}

mapgraft_result* result_of(Buffer text, std::string report = "{}");
mapgraft_result* result_of(std::string_view text, std::string report = "{}");
mapgraft_result* result_of(Output output);

mapgraft_result* result_of_lines(std::string_view key, const std::vector<std::string>& lines,
                                 const Warnings* warnings = nullptr);
std::string report_of(const Warnings& warnings);

// A run, whose result has a report even if it fails. `prepare` adds to the host's options.
mapgraft_result* attempt(const mapgraft_files* files, const char* map_path,
                         const char* options_json, Options (*prepare)(Options));
mapgraft_result* minimap(const mapgraft_files* files, const char* path, const char* options_json,
                         Options (*prepare)(Options));

// What a failed attempt gives when there is no memory for more. It is never freed.
mapgraft_result* out_of_memory_result() noexcept;

}  // namespace mapgraft
