// An operation that stands for something in a game's own files, and the config of several.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/json_writer.hpp"
#include "roll/run/game_rooms.hpp"

namespace mapgraft {

template <class Value>
std::string json_of(const Value& value) {
  return JsonWriter().value(value).take();
}

struct ImportedOperation {
  using Member = std::pair<std::string, std::string>;  // a key, and its value as JSON

  template <class Value>
  ImportedOperation& with(const std::string& key, const Value& value) {
    return with_json(key, json_of(value));
  }
  ImportedOperation& with_json(std::string key, std::string json) {
    keys.emplace_back(std::move(key), std::move(json));
    return *this;
  }

  std::string_view type;
  std::string id;
  Location origin;
  std::string comment{};
  std::vector<Member> keys{};
  std::vector<Member> variants{};
  std::vector<ImportedOperation> inner{};  // of a Choose or a repeat
};

using ImportedOperations = std::vector<ImportedOperation>;

// One line of JSON.
std::string object_of(const std::vector<ImportedOperation::Member>& members);
std::string json_of_cell(Coord at);

// Gives names that can be ids, each once.
class UniqueNames {
 public:
  std::string make(std::string_view wanted);

 private:
  std::set<std::string> taken_ = {"modules", "none", "run"};
};

// The nearest whole number that a weight can be.
int rounded(double number);

// Whole numbers in the same proportions, as nearly as a weight can be.
std::vector<int> whole_weights(const std::vector<double>& weights);

// Fills in `config` and `origins`. `heading` is the comment at the top.
void write_config(const ImportedOperations& operations, const std::vector<std::string>& heading,
                  GameRooms& rooms);

}  // namespace mapgraft
