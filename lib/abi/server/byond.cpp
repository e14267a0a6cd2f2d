// The classic string calls of BYOND and OpenDream.
#include <memory>

#include "abi/server/boundary.hpp"
#include "tags/tagged_text.hpp"

using namespace mapgraft;

namespace {

Options for_byond(Options options) {
  options.is_for_byond = true;
  return options;
}

// Every call frees the text of the one before, since BYOND has copied it by then.
ThreadSlot* slot_without_text() {
  ThreadSlot* slot = find_thread_slot();
  if (slot != nullptr) slot->byond_text = {};
  return slot;
}

// Checks the arguments, makes the call, and keeps its result until the next one. It never gives
// NULL. `call` takes the first argument and the second, and returns a result or NULL.
template <class Call>
const char* byond_call(int argc, const char** argv, std::string_view usage, bool has_report,
                       Call call) {
  const auto argument = [&](int i) {
    return argv != nullptr && i < argc && argv[i] != nullptr ? argv[i] : "";
  };
  const bool is_sound = guard([&] {
                          if (argv == nullptr || argc < 1 || argc > 2) {
                            throw Error(ErrorCode::argument, {},
                                        fmt::format("wrong arguments: the call is {}", usage));
                          }
                          return 0;
                        }) == 0;
  const std::unique_ptr<mapgraft_result, void (*)(mapgraft_result*)> result(
      is_sound ? call(argument(0), argument(1)) : nullptr, mapgraft_result_free);
  ThreadSlot* slot = slot_without_text();
  if (slot == nullptr) return "";
  if (has_report) slot->byond_report.clear();
  if (result == nullptr || result.get() == out_of_memory_result()) return "";
  if (has_report) slot->byond_report = std::move(result->report);
  slot->byond_text = std::move(result->text);
  return slot->byond_text.data() == nullptr ? "" : slot->byond_text.data();
}

}  // namespace

const char* mapgraft_byond_read(int argc, const char** argv) {
  return byond_call(argc, argv, "read(path [, options JSON])", true,
                    [](const char* path, const char* options) {
                      return attempt(nullptr, path, options, for_byond);
                    });
}

const char* mapgraft_byond_minimap(int argc, const char** argv) {
  return byond_call(argc, argv, "minimap(path [, options JSON])", true,
                    [](const char* path, const char* options) {
                      return minimap(nullptr, path, options, for_byond);
                    });
}

const char* mapgraft_byond_render(int argc, const char** argv) {
  return byond_call(argc, argv, "render(text [, id])", false,
                    [](const char* text, std::string_view id) {
                      return guard([&] {
                        const TaggedText tags(text);
                        return result_of(id == "*" ? tags.render_all() : tags.render(id));
                      });
                    });
}

const char* mapgraft_byond_error(int /*argc*/, const char** /*argv*/) {
  slot_without_text();
  return mapgraft_last_error();
}

const char* mapgraft_byond_report(int /*argc*/, const char** /*argv*/) {
  const ThreadSlot* slot = slot_without_text();
  return slot == nullptr ? "" : slot->byond_report.c_str();
}

const char* mapgraft_byond_version(int /*argc*/, const char** /*argv*/) {
  slot_without_text();
  return mapgraft_version();
}
