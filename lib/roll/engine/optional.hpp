// An optional operation that fails is left out, and the rest of the roll goes on.
#pragma once

#include <map>
#include <set>
#include <string>

#include "roll/engine/operation.hpp"

namespace mapgraft {

// The reason that a report gives for skipping it.
constexpr std::string_view skipped_as_failed = "failed";

// The operations that a roll leaves out.
class FailedOperations {
 public:
  // Leaves out the optional operation to which an error belongs, on every pass of a repeat and at
  // every site of a nested config. It returns false if none is to blame.
  bool add(const Error& error);

  // For a replay, which has no errors.
  void add_label(std::string label) { labels_.insert(std::move(label)); }

  bool has(const Operation& op, std::string_view label) const;
  void warn(Warnings& warnings) const;

 private:
  std::map<std::string, Error> errors_;  // by the operation's place in its config
  std::set<std::string, std::less<>> labels_;
};

// Whether an operation's own files are to blame. A limit is on the whole run, and a pick or a
// replay is the caller's.
bool is_own_failure(const Error& error);

// Stands in the place of an operation that could not be read. It has an `error`.
std::unique_ptr<Operation> unreadable_operation(Error error);

}  // namespace mapgraft
