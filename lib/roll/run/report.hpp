// The report of a run: enough to replay it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/json_writer.hpp"
#include "roll/engine/choice.hpp"
#include "roll/run/request.hpp"

namespace mapgraft {

constexpr int report_format = 1;

// `error` may be null. `add_fields` is for what a caller's report has beyond a run's.
std::string write_report(const Request& request, const std::vector<Choice>& choices,
                         const Error* error,
                         const std::function<void(JsonWriter&)>& add_fields = {});

// For a picture of a level, in which nothing is rolled.
constexpr const char* level_report = R"({"format":1,"warnings":[]})";

// For a failure that came before there was a request.
std::string write_report(const Error& error);

}  // namespace mapgraft
