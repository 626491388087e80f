#pragma once

#include <string>
#include <utility>

#include "plumb/result.hpp"

namespace plumb::scene {

/// The error for a mistake of the caller's, or of a file's author.
inline Error misuse(std::string message) { return {ErrorCode::BadArgument, std::move(message)}; }

}  // namespace plumb::scene
