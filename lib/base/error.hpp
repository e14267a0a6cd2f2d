// Errors and warnings: where, why, how the run got there, and what to do.
#pragma once

#include <array>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mapgraft {

// The kinds of failure that a host can tell apart. Their names are part of the report format.
enum class ErrorCode {
  argument,
  file,
  syntax,
  config,
  pool,
  bounds,
  tile,
  pick,
  replay,
  limit,
  memory,
  internal
};

std::string_view name_of(ErrorCode code);

// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
  Location() = default;
  Location(std::string its_file, int its_line = 0, int its_column = 0)
      : file(std::move(its_file)), line(its_line), column(its_column) {}

  std::string file;
  int line = 0;
  int column = 0;

  // "file:line:column", without the parts that are unknown.
  std::string text() const;
};

class Error : public std::exception {
 public:
  Error(ErrorCode kind, Location place, std::string why, std::string remedy = {});

  const char* what() const noexcept override { return cause.c_str(); }

  // The whole message: a compiler's line, then the trail, then the advice.
  std::string text() const;

  ErrorCode code;
  Location where;
  std::string cause;
  std::string advice;
  std::string op;                          // the innermost operation that was running
  Location op_where;                       // and its place in its config
  std::optional<std::array<int, 3>> site;  // and the site that it was filling
  std::string optional_op;                 // the innermost running operation that is optional
  Location optional_where;                 // and its place in its config
  std::vector<std::string> trail;          // "while ..." lines, innermost first
};

class Warnings {
 public:
  struct Warning {
    Location where;
    std::string cause;
    std::string key{};  // what a baseline knows it by, in place of its wording
    std::string text() const;
  };

  // Repeats are dropped, and so is a flood, so that a damaged file cannot swell the report.
  void add(Location where, std::string cause, std::string key = {});
  bool full() const;
  const std::vector<Warning>& all() const { return warnings_; }

 private:
  std::vector<Warning> warnings_;
};

}  // namespace mapgraft
