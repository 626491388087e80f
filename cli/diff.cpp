#include "diff.hpp"

#include <algorithm>
#include <cstdio>
#include <vector>

#include "files.hpp"
#include "plumb/snapshot.hpp"
#include "scene/text.hpp"

namespace plumb::cli {
namespace {

constexpr std::size_t differences_shown = 20;

/// Puts the file's name where the library's message says "first" or "second".
Error in_either(const std::string& first, const std::string& second, const Error& error) {
  const std::string& message = error.message;
  return {error.code,
          (message.starts_with("first") ? first : second) + message.substr(message.find(':'))};
}

}  // namespace

Result<bool> print_differences(const std::string& first, const std::string& second) {
  const Result<std::string> a = read_input(first);
  if (!a) return a.error();
  const Result<std::string> b = read_input(second);
  if (!b) return b.error();
  const Result<std::vector<SnapshotDifference>> found =
      diff_snapshots(bytes_of(a.value()), bytes_of(b.value()), differences_shown + 1);
  if (!found) return in_either(first, second, found.error());

  std::printf("%s and %s %s\n", scene::printable(first).c_str(), scene::printable(second).c_str(),
              found->empty() ? "hold the same state" : "differ");
  const std::size_t count = std::min(found->size(), differences_shown);
  for (const SnapshotDifference& each : std::span(found.value()).first(count)) {
    std::printf("  %s: %s is %s, against %s\n", each.subject.c_str(), each.field.c_str(),
                each.first.c_str(), each.second.c_str());
  }
  if (found->size() > count) std::printf("  and more\n");
  return !found->empty();
}

}  // namespace plumb::cli
