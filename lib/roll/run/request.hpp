// One call on a map: what was asked for, and what has been read so far. It outlives a failure, so
// that the report can tell how far the call got.
#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"
#include "roll/engine/input_files.hpp"
#include "roll/run/options.hpp"
#include "roll/run/replay.hpp"

namespace mapgraft {

class Request {
 public:
  // Draws a seed if the options have none.
  Request(const Files& host_files, std::string path, Options given);
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;

  // Reads the option `replay`, which supplies the options that were not given.
  void read_replay();

  // The map's file name, which goes into the key of each draw.
  std::string map_file_name() const;

  // The options that the record of this roll has, with their text. A path is from the map's folder.
  // `error` may be null.
  std::vector<std::pair<const RecordedOption*, std::string>> recorded(const Error* error) const;

  Warnings& warnings() { return inputs.warnings; }

  const std::string map_path;
  Options options;
  std::string seed;
  Dialect dialect;  // once the rules are read, they supply it if the options do not
  std::optional<Replay> replay;
  bool has_read_code = false;  // in place of a types file
  const RootedFiles files;
  InputFiles inputs;

 private:
  const Files& host_files_;
};

}  // namespace mapgraft
