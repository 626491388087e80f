#include <CLI/CLI.hpp>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "bench/driver.hpp"
#include "bench/measure.hpp"
#include "bench/workload.hpp"
#include "plumb/limits.hpp"

namespace plumb::bench {
namespace {

using Json = nlohmann::ordered_json;

constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;

struct Request {
  std::string path;
  std::string engine = "plumb";
  std::string simd = "auto";
  DriverOptions options;
};

std::string hex(std::uint64_t value) {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << value;
  return text.str();
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json crowd_report(const std::optional<CrowdQuality>& crowd) {
  if (!crowd) return {};
  return {{"lost", crowd->lost},
          {"grounded", crowd->grounded},
          {"walked", crowd->walked},
          {"overlap", crowd->overlap}};
}

Json stage_report(const std::vector<StageTime>& times) {
  Json stages;
  for (const StageTime& stage : times) stages[stage.name] = stage.ms;
  return stages;
}

Json report(const Request& request, const Workload& workload, const Figures& figures) {
  return {{"engine", request.engine},
          {"simd", figures.simd},
          {"threads", request.options.threads},
          {"bodies", workload.bodies.size()},
          {"ticks", workload.ticks},
          {"buildMs", figures.build_ms},
          {"msPerTick", figures.ms_per_tick},
          {"worstTickMs", or_null(figures.worst_tick_ms)},
          {"stages", stage_report(figures.stages)},
          {"serialStages", stage_report(figures.serial_stages)},
          {"serialShare", or_null(figures.serial_share)},
          {"allocationsPerStep", figures.allocations_per_step},
          {"rayMicros", or_null(figures.ray_micros)},
          {"rayHits", or_null(figures.ray_hits)},
          {"saveMicros", or_null(figures.save_micros)},
          {"restoreMicros", or_null(figures.restore_micros)},
          {"hashMicros", or_null(figures.hash_micros)},
          {"snapshotBytes", or_null(figures.snapshot_bytes)},
          {"peakBytes", figures.peak_bytes},
          {"hash", hex(figures.hash)},
          {"lost", figures.quality.lost},
          {"drift", figures.quality.drift},
          {"jointGap", or_null(figures.joint_gap)},
          {"sunk", or_null(figures.sunk)},
          {"meanHeight", or_null(figures.quality.mean_height)},
          {"characters", crowd_report(figures.crowd)}};
}

Workload load_workload(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Refusal(path + ": cannot be opened");
  try {
    return read_workload(file);
  } catch (const std::runtime_error& error) {
    throw Refusal(path + ": " + error.what());
  }
}

void run(Request request) {
  const std::optional<Simd> simd = simd_named(request.simd);
  if (!simd) throw Refusal("--simd: no instruction set is named \"" + request.simd + "\"");
  request.options.simd = *simd;
  if (request.options.in_turn && (request.engine != "plumb" || request.options.threads == 1)) {
    throw Refusal("--in-turn: it needs Plumb, and --threads above 1");
  }

  const Workload workload = load_workload(request.path);
  const MakeDriver make_driver = request.engine == "jolt" ? make_jolt_driver : make_plumb_driver;
  const Figures figures = measure(workload, make_driver, request.options);
  std::cout << report(request, workload, figures).dump(2) << '\n';
}

}  // namespace
}  // namespace plumb::bench

int main(int argc, char** argv) {
  using namespace plumb::bench;

  Request request;
  CLI::App app("Runs one workload on one engine, and prints its figures as JSON.", "plumb-bench");
  app.add_option("workload", request.path, "A JSON file from bench/workloads.mjs")->required();
  app.add_option("--engine", request.engine)
      ->check(CLI::IsMember({"plumb", "jolt"}))
      ->capture_default_str();
  app.add_option("--threads", request.options.threads)
      ->check(CLI::Range(1, plumb::limits::max_threads))
      ->capture_default_str();
  app.add_flag("--in-turn", request.options.in_turn,
               "Do the work of all threads on one, and measure the serial share (Plumb only)");
  app.add_option("--simd", request.simd, "auto, scalar, sse2, avx2, avx512 or neon (Plumb only)");
  app.add_option("--substep-rate", request.options.substep_rate, "In Hz (Plumb only)")
      ->check(CLI::Range(1, plumb::limits::max_substep_rate));

  try {
    app.parse(argc, argv);
    run(request);
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_input;
  } catch (const Refusal& refusal) {
    std::cerr << "plumb-bench: " << refusal.what() << '\n';
    return exit_bad_input;
  } catch (const std::exception& error) {
    std::cerr << "plumb-bench: " << error.what() << '\n';
    return exit_failed;
  }
}
