// An optional operation that fails is left out, and the rest of the roll goes on.
#pragma once

#include <map>
#include <string>

#include "roll/engine/operation.hpp"

namespace mapgraft {

// The reason that a report gives for skipping it.
constexpr std::string_view skipped_as_failed = "failed";

// By their labels, each with its error. One that a replay leaves out has none.
using FailedOperations = std::map<std::string, std::optional<Error>, std::less<>>;

// Whether an operation's own files are to blame. A limit is on the whole run, and a pick or a
// replay is the caller's.
bool is_own_failure(const Error& error);

// Stands in the place of an operation that could not be read. It has an `error`.
std::unique_ptr<Operation> unreadable_operation(Error error);

void warn_of_failures(const FailedOperations& failed, Warnings& warnings);

}  // namespace mapgraft
