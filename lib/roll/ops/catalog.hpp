// Every type of operation that a config can name.
#pragma once

#include <span>

#include "roll/engine/plan_reader.hpp"

namespace mapgraft {

std::span<const OperationType> operation_types();

}  // namespace mapgraft
