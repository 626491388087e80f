// The only file that includes CLI11, which is slow to compile.

#include <CLI/CLI.hpp>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <new>
#include <optional>
#include <string>
#include <system_error>

#include "plumb/backend/jolt.hpp"
#include "plumb/limits.hpp"
#include "report.hpp"
#include "run.hpp"
#include "scene/text.hpp"

namespace plumb::cli {
namespace {

constexpr int exit_success = 0;
constexpr int exit_different = 1;
constexpr int exit_bad_input = 2;

// Numbers are kept as text, because CLI11 would read 010 as 8.
struct RunArguments {
  std::string file;
  std::string ticks = "600";
  std::string threads = "1";
  std::string simd = "auto";
  std::string backend = "plumb";
  std::optional<std::string> save;
  bool json = false;
};

struct DiffArguments {
  std::string first;
  std::string second;
};

void warn(const std::string& message) {
  std::fprintf(stderr, "plumb: %s\n", scene::printable(message).c_str());
}

int fail(const std::string& message) {
  warn(message);
  return exit_bad_input;
}

/// Returns `status`, unless the output cannot be written.
int finish(int status) {
  // A reader that has seen enough, as `head` does, is no failure.
  if ((std::fflush(stdout) == 0 && std::ferror(stdout) == 0) || errno == EPIPE) return status;
  return fail("cannot write the output: " + std::generic_category().message(errno) + ".");
}

Error bad_value(const std::string& flag, const std::string& wanted, const std::string& found) {
  return {ErrorCode::BadArgument,
          flag + " takes " + wanted + ", not " + scene::in_quotes(found) + "."};
}

Result<std::uint32_t> whole_number(const std::string& flag, const std::string& text,
                                   std::uint32_t min, std::uint32_t max) {
  std::uint32_t number = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, number);
  if (read.ec == std::errc{} && read.ptr == end && number >= min && number <= max) return number;
  return bad_value(
      flag, "a whole number from " + std::to_string(min) + " to " + std::to_string(max), text);
}

Result<Simd> instruction_set(const std::string& name) {
  const std::optional<Simd> simd = simd_named(name);
  if (!simd) return bad_value("--simd", "auto, scalar, sse2, avx2, avx512 or neon", name);
  if (is_supported(*simd)) return *simd;
  return Error{ErrorCode::Unsupported, "--simd " + name +
                                           " is not supported on this machine. Its widest is " +
                                           std::string(simd_name(widest_simd())) + "."};
}

/// Null for Plumb's own.
Result<const scene::PhysicsBackend*> other_backend(const RunArguments& arguments) {
  if (arguments.backend == "plumb") return {nullptr};
  if (arguments.backend != "jolt")
    return bad_value("--backend", "plumb or jolt", arguments.backend);
#ifdef PLUMB_HAS_JOLT
  if (arguments.save) {
    return Error{ErrorCode::Unsupported, "--save needs --backend plumb: Jolt has no snapshots."};
  }
  if (arguments.simd != "auto") {
    return Error{ErrorCode::Unsupported,
                 "--simd needs --backend plumb: Jolt's is fixed when it is built."};
  }
  return &scene::jolt_backend();
#else
  return Error{
      ErrorCode::Unsupported,
      "this build has no jolt backend. Use --backend plumb, or build with PLUMB_BUILD_JOLT."};
#endif
}

Result<RunOptions> options_from(const RunArguments& arguments) {
  const Result<const scene::PhysicsBackend*> backend = other_backend(arguments);
  if (!backend) return backend.error();
  const Result<std::uint32_t> ticks = whole_number("--ticks", arguments.ticks, 0, UINT32_MAX);
  if (!ticks) return ticks.error();
  const Result<std::uint32_t> threads =
      whole_number("--threads", arguments.threads, 1, limits::max_threads);
  if (!threads) return threads.error();
  const Result<Simd> simd = instruction_set(arguments.simd);
  if (!simd) return simd.error();
  return RunOptions{.file = arguments.file,
                    .save = arguments.save,
                    .ticks = ticks.value(),
                    .threads = static_cast<int>(threads.value()),
                    .simd = simd.value(),
                    .keeps_all_events = arguments.json,
                    .backend = backend.value()};
}

int run(const RunArguments& arguments) {
  const Result<RunOptions> options = options_from(arguments);
  if (!options) return fail(options.error().message);
  const Result<Outcome> outcome = run_file(options.value());
  if (!outcome) return fail(outcome.error().message);
  if (!outcome->exact) {
    warn(arguments.file + " is of another simulation revision, so its contacts were found afresh.");
  }
  (arguments.json ? print_json : print_summary)(options.value(), outcome.value());
  return finish(exit_success);
}

int diff(const DiffArguments& arguments) {
  const Result<bool> differ = print_differences(arguments.first, arguments.second);
  if (!differ) return fail(differ.error().message);
  return finish(differ.value() ? exit_different : exit_success);
}

void add_run_command(CLI::App& app, RunArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("run", "Simulate a scene; print its events, final poses and hash");
  const auto add = [&](const char* flag, std::string& value, const char* type, const char* help) {
    command.add_option(flag, value, help)->type_name(type)->capture_default_str();
  };
  command.add_option("FILE", arguments.file, "A scene file, or a snapshot to go on from")
      ->type_name("")
      ->required();
  add("--ticks", arguments.ticks, "N", "Steps to take, at the scene's fixedRate");
  add("--threads", arguments.threads, "N", "Threads that share a step");
  add("--simd", arguments.simd, "NAME", "auto, scalar, sse2, avx2, avx512 or neon");
  add("--backend", arguments.backend, "NAME", "The engine: plumb or jolt");
  command
      .add_option_function<std::string>(
          "--save", [&arguments](const std::string& file) { arguments.save = file; },
          "Write a snapshot of the last state")
      ->type_name("FILE");
  command.add_flag("--json", arguments.json, "Print everything, as one JSON object");
}

void add_diff_command(CLI::App& app, DiffArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("diff", "Name the first bodies and fields in which two snapshots differ");
  command.add_option("A", arguments.first, "A snapshot")->type_name("")->required();
  command.add_option("B", arguments.second, "Another")->type_name("")->required();
}

int dispatch(int argc, char** argv) {
  CLI::App app("Plumb, a deterministic 3D physics engine for games", "plumb");
  app.set_version_flag("--version", "plumb " PLUMB_VERSION);
  app.require_subcommand(0, 1);
  RunArguments run_arguments;
  add_run_command(app, run_arguments);
  DiffArguments diff_arguments;
  add_diff_command(app, diff_arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    std::string command = "plumb";
    for (const CLI::App* given : app.get_subcommands()) command += " " + given->get_name();
    return fail(error.what() + (". See `" + command + " --help`."));
  }
  if (app.got_subcommand("run")) return run(run_arguments);
  if (app.got_subcommand("diff")) return diff(diff_arguments);
  return fail("name a command, as in `plumb run scene.json`.");
}

}  // namespace
}  // namespace plumb::cli

int main(int argc, char** argv) {
  // A write then fails with an error instead, which can be told and cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return plumb::cli::dispatch(argc, argv);
  } catch (const std::bad_alloc&) {
    return plumb::cli::fail("there is not enough memory for this file.");
  }
}
