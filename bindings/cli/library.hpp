// mapgraft.h with owners for its handles and results.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "mapgraft.h"

namespace cli {

using Json = nlohmann::ordered_json;

// This thread's last error.
Failure last_failure();

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

template <class Handle>
Owned<Handle> own(Handle* handle, void (*release)(Handle*)) {
  if (handle == nullptr) throw last_failure();
  return {handle, release};
}

class Result {
 public:
  explicit Result(mapgraft_result* result) : result_(own(result, mapgraft_result_free)) {}

  const mapgraft_result* get() const { return result_.get(); }
  bool has_text() const { return mapgraft_result_text(result_.get(), nullptr) != nullptr; }
  std::string_view text() const;
  std::string_view picture(size_t index) const;
  std::string report_text() const {
    return std::string(mapgraft_result_report(result_.get())) + "\n";
  }
  const Json& report();
  // Makes that leave out the values of one key. As a tree they would take ten times their text.
  void read_report_without(const char* key);

  // The report's warnings, a line each, and the files that it says were read.
  std::vector<std::string> warnings();
  std::vector<std::string> inputs(const std::string& map_path);

 private:
  Owned<mapgraft_result> result_;
  std::unique_ptr<Json> report_;
};

}  // namespace cli
