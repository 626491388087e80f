#include "report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "files.hpp"
#include "plumb/snapshot.hpp"
#include "scene/text.hpp"

namespace plumb::cli {
namespace {

constexpr std::size_t poses_in_summary = 40;

const char* name_of(EventType type) {
  switch (type) {
    case EventType::ContactStart: return "contact.start";
    case EventType::ContactEnd: return "contact.end";
    case EventType::TriggerEnter: return "trigger.enter";
    case EventType::TriggerExit: return "trigger.exit";
    case EventType::JointBreak: return "joint.break";
  }
  return "";
}

std::string shown(const std::string& name) { return scene::printable(scene::abridged(name)); }

std::string counted(std::uint64_t count, const char* one, const char* many) {
  return scene::with_commas(count) + " " + (count == 1 ? one : many);
}

// Never "-0.000".
double tidy(double number) { return std::abs(number) < 0.0005f ? 0.0 : number; }

void print_rest(std::uint64_t count) {
  if (count > 0)
    std::printf("  and %s more; --json lists all\n", scene::with_commas(count).c_str());
}

std::string joint_in_summary(const Outcome& outcome, JointId joint) {
  if (joint == JointId::None) return "";
  const auto name = outcome.joint_names.find(joint);
  if (name != outcome.joint_names.end()) return " (" + shown(name->second) + ")";
  return " (joint " + std::to_string(static_cast<std::uint32_t>(joint)) + ")";
}

std::string joint_in_json(JointId joint) {
  if (joint == JointId::None) return "";
  return ", \"joint\": " + std::to_string(static_cast<std::uint32_t>(joint));
}

void print_events(const Outcome& outcome) {
  if (outcome.events.empty() && outcome.opening_contacts == 0) {
    std::printf("\nNo events\n");
    return;
  }
  std::printf("\nEvents\n");
  if (outcome.opening_contacts > 0) {
    std::printf("  tick 1     %s pairs start in contact\n",
                scene::with_commas(outcome.opening_contacts).c_str());
  }
  for (const LoggedEvent& event : outcome.events) {
    std::printf("  tick %-5" PRIu64 " %-14s %s and %s%s\n", event.tick, name_of(event.type),
                shown(outcome.name_of(event.a)).c_str(), shown(outcome.name_of(event.b)).c_str(),
                joint_in_summary(outcome, event.joint).c_str());
  }
  print_rest(outcome.other_events);
}

// Names go last, because how wide a terminal draws them depends on their script.
void print_poses(std::span<const FinalPose> entities) {
  if (entities.empty()) return;
  std::printf("\nFinal poses\n  %26s   %27s\n", "position (x, y, z)", "rotation (x, y, z, w)");
  const std::size_t count = std::min(entities.size(), poses_in_summary);
  for (const FinalPose& entity : entities.first(count)) {
    const auto& [p, q] = entity.pose;
    std::printf("  %8.3f %8.3f %8.3f   %6.3f %6.3f %6.3f %6.3f   %s\n", tidy(p.x), tidy(p.y),
                tidy(p.z), tidy(q.x), tidy(q.y), tidy(q.z), tidy(q.w), shown(entity.name).c_str());
  }
  print_rest(entities.size() - count);
}

/// The fewest digits that read back as the same number.
template <class Number>
std::string json_list(std::initializer_list<Number> numbers) {
  std::string items;
  for (const Number number : numbers) {
    std::array<char, 32> text{};
    std::to_chars(text.data(), &text.back(), number == 0 ? 0 : number);
    items.append(items.empty() ? "" : ", ").append(text.data());
  }
  return "[" + items + "]";
}

constexpr std::size_t differences_shown = 20;

/// Puts the file's name where the library's message says "first" or "second".
Error in_either(const std::string& first, const std::string& second, const Error& error) {
  const std::string& message = error.message;
  return {error.code,
          (message.starts_with("first") ? first : second) + message.substr(message.find(':'))};
}

}  // namespace

void print_summary(const RunOptions& options, const Outcome& outcome) {
  std::printf("%s: %s, %s at %d Hz (%.2f s)\n", scene::printable(options.file).c_str(),
              counted(outcome.bodies, "body", "bodies").c_str(),
              counted(options.ticks, "tick", "ticks").c_str(), outcome.tick_rate,
              static_cast<double>(options.ticks) / outcome.tick_rate);
  if (outcome.from_snapshot) std::printf("Going on from tick %" PRIu64 "\n", outcome.first_tick);
  print_events(outcome);
  print_poses(outcome.entities);
  if (options.save) std::printf("\nSaved to %s\n", scene::printable(*options.save).c_str());
  std::printf("\nhash %016" PRIx64 "%s\n%.3f ms per tick (%s, %s)\n", outcome.hash,
              options.backend != nullptr ? " (of the final poses: Jolt has no state hash)" : "",
              outcome.ms_per_tick, std::string(simd_name(outcome.simd)).c_str(),
              counted(static_cast<std::uint64_t>(options.threads), "thread", "threads").c_str());
}

void print_json(const RunOptions& options, const Outcome& outcome) {
  std::printf("{\n  \"ticks\": %u,\n  \"simd\": \"%s\",\n", options.ticks,
              std::string(simd_name(outcome.simd)).c_str());
  std::printf("  \"hash\": \"%016" PRIx64 "\",\n  \"stateHash\": %u,\n  \"msPerTick\": %.6f,\n",
              outcome.hash, outcome.state_hash, outcome.ms_per_tick);
  if (options.backend != nullptr)
    std::printf("  \"backend\": \"jolt\",\n  \"hashOf\": \"poses\",\n");
  std::printf("  \"entities\": [");
  const char* separator = "";
  for (const FinalPose& entity : outcome.entities) {
    const auto& [p, q] = entity.pose;
    std::printf("%s\n    {\"name\": %s, \"position\": %s, \"rotation\": %s}", separator,
                scene::json_string(entity.name).c_str(), json_list({p.x, p.y, p.z}).c_str(),
                json_list({q.x, q.y, q.z, q.w}).c_str());
    separator = ",";
  }
  std::printf("\n  ],\n  \"events\": [");
  separator = "";
  for (const LoggedEvent& event : outcome.events) {
    std::printf(
        "%s\n    {\"tick\": %" PRIu64 ", \"type\": \"%s\", \"a\": %s, \"b\": %s%s}", separator,
        event.tick, name_of(event.type), scene::json_string(outcome.name_of(event.a)).c_str(),
        scene::json_string(outcome.name_of(event.b)).c_str(), joint_in_json(event.joint).c_str());
    separator = ",";
  }
  std::printf("\n  ]\n}\n");
}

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
