#pragma once

// What the commands print on standard output.

#include <string>

#include "plumb/result.hpp"
#include "run.hpp"

namespace plumb::cli {

void print_summary(const RunOptions& options, const Outcome& outcome);
void print_json(const RunOptions& options, const Outcome& outcome);

/// Prints the first fields in which two snapshot files differ, and returns whether there are any.
Result<bool> print_differences(const std::string& first, const std::string& second);

}  // namespace plumb::cli
