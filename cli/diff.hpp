#pragma once

#include <string>

#include "plumb/result.hpp"

namespace plumb::cli {

/// Prints the first fields in which two snapshot files differ, and returns whether there are any.
Result<bool> print_differences(const std::string& first, const std::string& second);

}  // namespace plumb::cli
