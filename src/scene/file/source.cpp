#include "scene/file/source.hpp"

#include <utf8/unchecked.h>

#include <cstdint>
#include <fstream>
#include <iterator>
#include <system_error>

#include "scene/file/limits.hpp"
#include "scene/misuse.hpp"

namespace plumb::scene {
namespace {

using namespace std::string_view_literals;

Error too_large() {
  return misuse("the file is larger than the limit of " +
                std::to_string(file_limits::max_megabytes) + " MB. Split the scene.");
}

Error not_text(const char* cause) {
  return misuse(std::string("this is not text: ") + cause +
                ". A scene is a JSON file: save it as UTF-8.");
}

Result<std::string> from_utf16(std::string_view bytes, bool is_big_endian) {
  if (bytes.size() % 2 != 0) return not_text("it is marked as UTF-16, but its length is odd");
  std::u16string units;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    const unsigned high = static_cast<unsigned char>(bytes[is_big_endian ? at : at + 1]);
    const unsigned low = static_cast<unsigned char>(bytes[is_big_endian ? at + 1 : at]);
    units += static_cast<char16_t>(high << 8U | low);
  }
  std::string text;
  utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  // The library's checked calls throw, which WebAssembly cannot. What is valid converts back.
  std::u16string again;
  if (utf8::is_valid(text)) {
    utf8::unchecked::utf8to16(text.begin(), text.end(), std::back_inserter(again));
  }
  if (again != units) return not_text("it is marked as UTF-16, but holds half a surrogate pair");
  return text;
}

/// Only a byte-order mark says that a file is not UTF-8.
Result<std::string> to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE"sv)) return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF"sv)) return from_utf16(bytes, true);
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
  if (text->find('\0') != std::string::npos) {
    return not_text(
        "it holds a zero, as do binary files, UTF-32, and UTF-16 with no byte-order mark");
  }
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::size_t start = 0;
  while (std::string_view(text.value()).substr(start).starts_with(mark)) start += mark.size();
  text->erase(0, start);
  return text;
}

}  // namespace plumb::scene
