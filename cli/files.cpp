#include "files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "scene/file/source.hpp"

namespace plumb::cli {
namespace {

namespace fs = std::filesystem;

Error cannot_save(const std::string& file, const std::string& cause) {
  return {ErrorCode::BadArgument, "cannot save to " + file + ": " + cause + "."};
}

Error last_error(const std::string& file) {
  return cannot_save(file, std::generic_category().message(errno));
}

struct Destination {
  fs::path path;  ///< With links followed, so that a link stays one.
  mode_t mode = 0;
};

Result<Destination> find_destination(const std::string& file) {
  struct stat old{};
  if (stat(file.c_str(), &old) != 0) {
    if (errno != ENOENT) return last_error(file);
    if (!fs::path(file).has_filename()) return cannot_save(file, "it has no file name");
    const mode_t withheld = umask(0);
    umask(withheld);
    return Destination{file, static_cast<mode_t>(0666U & ~withheld)};
  }
  // Renaming would replace a device or a pipe, not write to it.
  if (!S_ISREG(old.st_mode)) return cannot_save(file, "it is not a regular file");
  if (access(file.c_str(), W_OK) != 0) return last_error(file);
  std::error_code failure;
  const fs::path path = fs::canonical(file, failure);
  if (failure) return cannot_save(file, failure.message());
  return Destination{path, static_cast<mode_t>(old.st_mode & 0777U)};
}

/// A new file beside the destination, which is removed unless it takes that one's place. After a
/// failure, `errno` says why.
class Draft {
 public:
  explicit Draft(const Destination& destination)
      : destination_(destination),
        name_(destination.path.parent_path() / ".plumb-XXXXXX"),
        descriptor_(mkstemp(name_.data())) {}

  ~Draft() {
    if (!is_open()) return;
    close(descriptor_);
    if (!published_) unlink(name_.c_str());
  }

  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  bool is_open() const { return descriptor_ >= 0; }

  bool publish(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written < 0) return false;
      bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
    // Some file systems have no modes, which is no reason to fail.
    fchmod(descriptor_, destination_.mode);
    published_ =
        fsync(descriptor_) == 0 && std::rename(name_.c_str(), destination_.path.c_str()) == 0;
    return published_;
  }

 private:
  const Destination& destination_;
  std::string name_;
  int descriptor_;
  bool published_ = false;
};

}  // namespace

Error in_file(const std::string& file, const Error& error) {
  return {error.code, file + ": " + error.message};
}

Result<std::string> read_input(const std::string& file) {
  Result<std::string> contents = scene::read_bytes(file);
  if (!contents) return in_file(file, contents.error());
  return contents;
}

Status check_replaceable(const std::string& file) {
  const Result<Destination> destination = find_destination(file);
  if (!destination) return destination.error();
  const Draft draft(destination.value());
  return draft.is_open() ? Status() : last_error(file);
}

Status replace_file(const std::string& file, std::span<const std::byte> bytes) {
  const Result<Destination> destination = find_destination(file);
  if (!destination) return destination.error();
  Draft draft(destination.value());
  return draft.is_open() && draft.publish(bytes) ? Status() : last_error(file);
}

}  // namespace plumb::cli
