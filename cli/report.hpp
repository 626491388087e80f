#pragma once

// Both write to standard output.

#include "run.hpp"

namespace plumb::cli {

void print_summary(const RunOptions& options, const Outcome& outcome);
void print_json(const RunOptions& options, const Outcome& outcome);

}  // namespace plumb::cli
