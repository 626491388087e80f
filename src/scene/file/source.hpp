#pragma once

// From a file to UTF-8 text. Errors do not name the file: the caller does.

#include <filesystem>
#include <string>
#include <string_view>

#include "plumb/result.hpp"

namespace plumb::scene {

/// Stops at the limit on size, also on a pipe that never ends.
Result<std::string> read_bytes(const std::filesystem::path& file);

/// Takes UTF-8, or UTF-16 with its byte-order mark. The text has no mark and no NUL. Bytes that are
/// not UTF-8 are left for the parser, which says where they are, and lets them be in a comment.
Result<std::string> decode(std::string_view bytes);

}  // namespace plumb::scene
