// What a command is going to change. Nothing is saved here: the caller saves all of it, or none.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/file_changes.hpp"
#include "base/json_writer.hpp"
#include "base/output.hpp"
#include "map/map.hpp"
#include "roll/run/request.hpp"

namespace mapgraft {

// The options that every such command has.
struct EditOptions {
  explicit EditOptions(Fields& fields)
      : run(fields), is_dry_run(fields.boolean_or("dry_run", false)) {
    run.has_only_tg_modules = true;  // the operations for other rooms are in no file to edit
  }

  Options run;
  bool is_dry_run;
};

struct EditResult {
  std::vector<FileChange> changes;
  Output output;
};

class Edits {
 public:
  Edits(const Files& files, const EditOptions& options)
      : files_(&files), is_dry_run_(options.is_dry_run) {}

  // The files as they will be.
  const Files& files() const { return files_; }

  // Each of these refuses a path that `request` may not read, or that leads through a link and is
  // not one that the user has named. `what` is for the line that tells of the change.
  void write(const Request& request, FileChange change, std::string_view what);

  // `map` is what the request has read at this path, and `wanted` began as a shallow copy of it.
  void write_map(const Request& request, const std::string& path, const Map& map, const Map& wanted,
                 std::string_view what);

  void say(std::string_view line);

  // `add_fields` adds the command's own keys to the report.
  EditResult finish(const std::function<void(JsonWriter&)>& add_fields = {});

  std::vector<std::string> named;  // beside the map and its config
  Warnings warnings;

 private:
  void require_no_link(const Request& request, const std::string& path) const;

  OverlayFiles files_;
  bool is_dry_run_;
  std::vector<FileChange> changes_;
  std::string text_;
};

// The very bytes that a request has read at this path.
std::string bytes_read(const Request& request, const std::string& path);

// The options `box` and `z`.
std::optional<Box> read_box_option(Fields& fields);

}  // namespace mapgraft
