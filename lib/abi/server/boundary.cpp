#include "abi/server/boundary.hpp"

#include <new>
#include <stdexcept>

#include "base/json_writer.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "map/dmm/scanner.hpp"
#include "roll/run/run.hpp"
#include "tags/minimap.hpp"

#define MAPGRAFT_NO_MEMORY_JSON \
  R"({"code":"memory","message":"out of memory","cause":"out of memory","file":null,"line":null,"column":null,"op":null})"

namespace mapgraft {
namespace {

alignas(mapgraft_result) constexpr char no_memory_token = 0;

bool ran_out_of_memory() {
  const ThreadSlot* slot = find_thread_slot();
  return slot == nullptr ? lacks_thread_slot() : slot->is_out_of_memory;
}

}  // namespace

void record_error(ThreadSlot& slot, const Error& error) {
  slot.error_json = JsonWriter().value(error).take();
  slot.error = error.text();
  slot.is_out_of_memory = false;
}

void record_failure(ThreadSlot& slot) noexcept {
  slot.is_out_of_memory = true;
  try {
    try {
      throw;
    } catch (const Error& error) {
      record_error(slot, error);
    } catch (const std::bad_alloc&) {
      return;
    } catch (const std::length_error&) {
      return;
    } catch (const std::exception& other) {
      record_error(
          slot, Error(ErrorCode::internal, {}, fmt::format("a bug in mapgraft: {}", other.what()),
                      "please report it, with the files"));
    }
  } catch (...) {
    slot.is_out_of_memory = true;
  }
}

std::string path_from(const char* path) {
  if (given(path, "the path") == '\0') throw Error(ErrorCode::argument, {}, "the path is empty");
  return path::from_host(path);
}

std::string path_from(const mapgraft_files* files, const char* path) {
  return files == nullptr ? path_from(path) : path::with_slashes(path_from(path));
}

std::string_view bytes_from(const char* bytes, size_t length) {
  return length == 0 ? "" : std::string_view(&given(bytes, "the text"), length);
}

const Files& files_from(const mapgraft_files* files) {
  if (files == nullptr) return disk_files();
  return std::visit([](const Files& it) -> const Files& { return it; }, files->files);
}

mapgraft_result* result_of(Buffer text, std::string report) {
  return new mapgraft_result{std::move(text), std::move(report)};
}

mapgraft_result* result_of(std::string_view text, std::string report) {
  return result_of(Buffer(text), std::move(report));
}

mapgraft_result* result_of(Output output) {
  return result_of(output.text, std::move(output.report));
}

mapgraft_result* result_of_lines(std::string_view key, const std::vector<std::string>& lines,
                                 const Warnings* warnings) {
  JsonWriter json;
  json.begin_object().list(key, lines);
  if (warnings != nullptr) json.field("warnings", *warnings);
  return result_of(joined(lines, "\n") + (lines.empty() ? "" : "\n"), json.end_object().take());
}

std::string report_of(const Warnings& warnings) {
  return JsonWriter().begin_object().field("warnings", warnings).end_object().take();
}

mapgraft_result* attempt(const mapgraft_files* files, const char* map_path,
                         const char* options_json, Options (*prepare)(Options)) {
  const auto attempt_run = [&] {
    try {
      return run(files_from(files), path_from(files, map_path),
                 prepare(options_from<Options>(options_json)));
    } catch (const Error& error) {
      return failed_run(error);
    }
  };
  std::unique_ptr<mapgraft_result> result;
  guard([&] {
    RunResult outcome = attempt_run();
    result.reset(result_of(std::move(outcome.text), std::move(outcome.report)));
    if (outcome.error) throw std::move(*outcome.error);
    return 0;
  });
  return result ? result.release() : out_of_memory_result();
}

mapgraft_result* minimap(const mapgraft_files* files, const char* path, const char* options_json,
                         Options (*prepare)(Options)) {
  return guard([&] {
    auto [options, shows_objects] = read_options(options_json, [](Fields& fields) {
      return std::pair{Options(fields), fields.boolean_or("objects", false)};
    });
    return result_of(draw_minimap(files_from(files), path_from(files, path),
                                  prepare(std::move(options)), shows_objects));
  });
}

mapgraft_result* out_of_memory_result() noexcept {
  return reinterpret_cast<mapgraft_result*>(const_cast<char*>(&no_memory_token));
}

}  // namespace mapgraft

using namespace mapgraft;

uint32_t mapgraft_abi_version() { return MAPGRAFT_ABI_VERSION; }

const char* mapgraft_version() { return MAPGRAFT_VERSION; }

const char* mapgraft_scanner() { return best_scanner().name.data(); }

const char* mapgraft_last_error() {
  const ThreadSlot* slot = find_thread_slot();
  return ran_out_of_memory() ? "out of memory" : slot == nullptr ? "" : slot->error.c_str();
}

const char* mapgraft_last_error_json() {
  const ThreadSlot* slot = find_thread_slot();
  return ran_out_of_memory()                      ? MAPGRAFT_NO_MEMORY_JSON
         : slot == nullptr || slot->error.empty() ? "null"
                                                  : slot->error_json.c_str();
}

const char* mapgraft_result_text(const mapgraft_result* result, size_t* length) {
  const bool is_real = result != nullptr && result != out_of_memory_result();
  if (length != nullptr) *length = is_real ? result->text.size() : 0;
  return is_real ? result->text.data() : nullptr;
}

const char* mapgraft_result_report(const mapgraft_result* result) {
  if (result == out_of_memory_result()) {
    return R"({"format":1,"seed":null,"warnings":[],"choices":[],"error":)" MAPGRAFT_NO_MEMORY_JSON
           "}";
  }
  return result == nullptr ? nullptr : result->report.c_str();
}

void mapgraft_result_free(mapgraft_result* result) {
  if (result != out_of_memory_result()) delete result;
}
