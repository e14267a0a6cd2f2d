// Reads settings out of JSON, with errors that name the place, the key and the likely typo.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"

namespace mapgraft {

// One value of a user's file. The JSON and the file's name must outlive it.
class Setting {
 public:
  Setting(const Json& json, const std::string& file, ErrorCode code = ErrorCode::config)
      : json_(&json), file_(&file), name_(json.key), code_(code) {}

  const Json& json() const { return *json_; }
  bool is(Json::Kind kind) const { return json_->is(kind); }
  const std::string& key() const { return json_->key; }
  Location where() const { return {*file_, json_->line, json_->column}; }
  Setting child(const Json& json) const;

  [[noreturn]] void fail(std::string cause, std::string advice = {}) const;
  [[noreturn]] void must_be(std::string_view wanted) const;

  const std::string& text() const;
  const std::string& text_or_integer() const;
  bool boolean() const;
  int integer(int least, int most) const;
  // A list of just so many. `form` is what any other value is told that it must be.
  std::vector<int> integers(size_t count, int least, int most, std::string_view form) const;
  double decimal() const;
  size_t one_of(const std::vector<std::string_view>& names) const;
  std::vector<Setting> list() const;
  std::vector<Setting> one_or_more() const;  // a list that is not empty, or a single value
  std::vector<Setting> members() const;
  std::vector<Setting> members_of_table() const;  // DM and Lua encode an empty table as a list
  std::vector<std::string> host_paths() const;    // one path that the host gave, or a list of them

 private:
  const Json* json_;
  const std::string* file_;
  std::string_view name_;  // the nearest key, for a list's items
  ErrorCode code_;
};

// Reads the keys of one object. It remembers which were asked for, so that it can report the rest.
class Fields {
 public:
  explicit Fields(Setting object);

  const Setting& whole() const { return object_; }
  std::optional<Setting> find(std::string_view key);
  Setting require(std::string_view key);

  // Among the keys that nobody has asked for, the likeliest misspelling of this one, or "".
  std::string_view misspelling_of(std::string_view key) const;

  std::string text_or(std::string_view key, std::string_view otherwise = {});
  bool boolean_or(std::string_view key, bool otherwise);
  int integer_or(std::string_view key, int least, int most, int otherwise);
  std::vector<Setting> list_or_none(std::string_view key);

  // What to do with the keys that nobody asked for.
  void warn_of_unknown_keys(Warnings& warnings) const;
  void refuse_unknown_keys() const;

 private:
  Setting object_;
  std::vector<std::string_view> asked_;
};

}  // namespace mapgraft
