#include "scene/file/source.hpp"

#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

#include "scene/file/limits.hpp"
#include "scene/misuse.hpp"

namespace plumb::scene {
namespace {

using namespace std::string_view_literals;

Error too_large() {
  return misuse("the file is larger than the limit of " +
                std::to_string(file_limits::max_megabytes) + " MB. Split the scene.");
}

Error not_text() {
  return misuse("this is not text in UTF-8 or UTF-16. A scene is a JSON file: save it as UTF-8.");
}

void append_utf8(std::uint32_t code, std::string& text) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  while (following-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
}

Result<std::string> from_utf16(std::string_view bytes, bool is_big_endian) {
  if (bytes.size() % 2 != 0) return not_text();
  const auto take_unit = [&]() -> std::uint32_t {
    const std::uint32_t first = static_cast<unsigned char>(bytes[0]);
    const std::uint32_t second = static_cast<unsigned char>(bytes[1]);
    bytes.remove_prefix(2);
    return is_big_endian ? (first << 8U) | second : (second << 8U) | first;
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  while (!bytes.empty()) {
    std::uint32_t code = take_unit();
    if (code >= 0xD800 && code <= 0xDFFF) {
      const std::uint32_t low = code < 0xDC00 && !bytes.empty() ? take_unit() : 0;
      if (low < 0xDC00 || low > 0xDFFF) return not_text();
      code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
    }
    append_utf8(code, text);
  }
  return text;
}

Result<std::string> to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE"sv)) return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF"sv)) return from_utf16(bytes, true);
  // A scene starts with an ASCII character, which in UTF-16 has a zero byte.
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
    return from_utf16(bytes, bytes[0] == 0);
  }
  return std::string(bytes);
}

}  // namespace

Result<std::string> read_bytes(const std::filesystem::path& file) {
  std::error_code failure;
  const std::filesystem::file_status status = std::filesystem::status(file, failure);
  if (status.type() == std::filesystem::file_type::not_found) {
    return misuse("there is no such file. Check its name and folder.");
  }
  if (failure) return misuse("the file cannot be opened: " + failure.message() + ".");
  if (std::filesystem::is_directory(status)) {
    return misuse("this is a directory. Name a scene file in it.");
  }
  std::string bytes;
  if (const std::uintmax_t size = std::filesystem::file_size(file, failure); !failure) {
    if (size > file_limits::max_bytes) return too_large();
    bytes.reserve(static_cast<std::size_t>(size));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return misuse("the file cannot be opened. Check its permissions.");
  std::string chunk(std::size_t{1} << 16U, '\0');
  while (stream) {
    stream.read(chunk.data(), static_cast<std::streamsize>(chunk.size()));
    const auto count = static_cast<std::size_t>(stream.gcount());
    if (bytes.size() + count > file_limits::max_bytes) return too_large();
    bytes.append(chunk, 0, count);
  }
  if (stream.bad()) return misuse("the file cannot be read to its end.");
  return bytes;
}

Result<std::string> decode(std::string_view bytes) {
  if (bytes.size() > file_limits::max_bytes) return too_large();
  Result<std::string> text = to_utf8(bytes);
  if (!text) return text;
  // The parser would take a NUL for the end, and ignore all that follows.
  if (text->find('\0') != std::string::npos) return not_text();
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::size_t start = 0;
  while (std::string_view(text.value()).substr(start).starts_with(mark)) start += mark.size();
  text->erase(0, start);
  return text;
}

}  // namespace plumb::scene
