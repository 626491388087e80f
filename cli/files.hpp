#pragma once

// Every error names its file.

#include <cstddef>
#include <span>
#include <string>

#include "plumb/result.hpp"

namespace plumb::cli {

Error in_file(const std::string& file, const Error& error);

Result<std::string> read_input(const std::string& file);

inline std::span<const std::byte> bytes_of(const std::string& contents) {
  return std::as_bytes(std::span(contents));
}

/// Tells ahead of a long run whether `replace_file` can work. It leaves nothing behind.
Status check_replaceable(const std::string& file);

/// Whatever happens, the file holds either what it held before or all of these bytes.
Status replace_file(const std::string& file, std::span<const std::byte> bytes);

}  // namespace plumb::cli
