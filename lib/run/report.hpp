// The report of a run: enough to replay it.
#pragma once

#include <string>
#include <vector>

#include "engine/choice.hpp"
#include "run/request.hpp"

namespace mapgraft {

constexpr int report_format = 1;

// `error` may be null.
std::string write_report(const Request& request, const std::vector<Choice>& choices,
                         const Error* error, std::string_view note = {});

// For a failure that came before there was a request.
std::string write_report(const Error& error);

}  // namespace mapgraft
