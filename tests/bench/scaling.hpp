// How time and memory grow when an input is ten times as large in one way.
#pragma once

#include "inputs.hpp"

namespace bench {

void print_scaling(const Inputs& inputs);

}  // namespace bench
