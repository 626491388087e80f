#pragma once

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <string>
#include <vector>

#include "support/files.hpp"

namespace plumb::testing {

struct Exit {
  int status = -1;  ///< -1 if a signal ended it.
  std::string out{};
  std::string err{};
};

/// Runs `plumb` in the root of the repository. Its output goes to the descriptor `out`, if given.
inline Exit run_plumb(std::vector<std::string> arguments, int out = -1) {
  const ScratchFolder folder;
  const std::filesystem::path out_file = folder.write("out", "");
  const std::filesystem::path err_file = folder.write("err", "");
  arguments.insert(arguments.begin(), PLUMB_PROGRAM);
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index)
    argv[index] = arguments[index].data();

  const pid_t child = fork();
  if (child == 0) {
    dup2(out >= 0 ? out : open(out_file.c_str(), O_WRONLY), STDOUT_FILENO);
    dup2(open(err_file.c_str(), O_WRONLY), STDERR_FILENO);
    if (chdir(PLUMB_SOURCE_DIR) == 0) execv(argv[0], argv.data());
    _exit(127);
  }
  int status = 0;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out_file), read_file(err_file)};
}

inline void expect_bad_input(const std::vector<std::string>& arguments, std::string_view part) {
  const Exit exit = run_plumb(arguments);
  EXPECT_EQ(exit.status, 2) << part;
  EXPECT_EQ(exit.out, "") << part;
  EXPECT_TRUE(contains(exit.err, part));
}

}  // namespace plumb::testing
