#include "base/spelling.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace plumb {
namespace {

/// Longer than any name. It bounds the work that a stranger's text can ask for.
constexpr std::size_t longest_word = 64;

struct Spelling {
  const char* name;
  const char* others;  ///< Folded.
};

// clang-format off
constexpr Spelling spellings[] = {
    // <generated spellings>
    {"tickRate", "timestep dt fps fixedrate"},
    {"fixedRate", "timestep dt fps tickrate"},
    {"substepRate", "numsolveriterations substeps"},
    {"type", "status bodytype motiontype kind"},
    {"position", "translation offset center"},
    {"rotation", "quaternion orientation"},
    {"linearVelocity", "linvel"},
    {"angularVelocity", "angvel"},
    {"mass", "additionalmass weight"},
    {"centerOfMass", "localcom com"},
    {"inertia", "principalangularinertia"},
    {"lockTranslation", "enabledtranslations locktranslations"},
    {"lockRotation", "enabledrotations"},
    {"lockRotations", "fixedrotation freezerotation"},
    {"canSleep", "allowsleep"},
    {"ccd", "ccdenabled bullet isbullet continuous"},
    {"layer", "collisiongroups solvergroups membership"},
    {"mask", "filtergroups collisionmask"},
    {"sensor", "issensor trigger istrigger"},
    {"enabled", "isenabled active"},
    {"restitution", "bounce bounciness"},
    {"frictionRule", "frictioncombinerule"},
    {"restitutionRule", "restitutioncombinerule"},
    {"shape", "collider colliders shapes"},
    {"box", "cuboid cube halfextents"},
    {"roundBox", "roundcuboid"},
    {"sphere", "ball radius"},
    {"convexHull", "convexmesh convexpolyhedron"},
    {"trimesh", "mesh trianglemesh"},
    {"vertices", "points positions"},
    {"indices", "triangles faces"},
    {"rows", "nrows"},
    {"columns", "cols ncols"},
    {"size", "scale"},
    {"kind", "type"},
    {"a", "body1 bodya parent1"},
    {"b", "body2 bodyb parent2"},
    {"anchorA", "anchor1 localanchor1 localanchora"},
    {"anchorB", "anchor2 localanchor2 localanchorb"},
    {"frameA", "frame1 localframe1"},
    {"frameB", "frame2 localframe2"},
    {"at", "anchor pivot"},
    {"collide", "contactsenabled collideconnected"},
    {"velocity", "targetvel targetvelocity speed"},
    {"maxForce", "maxtorque"},
    {"offset", "skin skinwidth"},
    {"maxSlopeClimb", "maxslopeclimbangle slopelimit"},
    {"minSlopeSlide", "minslopeslideangle"},
    {"stepHeight", "autostep autostepmaxheight stepoffset"},
    {"stepWidth", "autostepminwidth"},
    {"snapToGround", "snaptogrounddistance"},
    {"pushBodies", "applyimpulsestodynamicbodies"},
    {"maxSpeed", "movespeed walkspeed runspeed"},
    {"exclude", "filterexcluderigidbody filterexcludecollider excluderigidbody"},
    {"wake", "wakeup"},
    // </generated>
};
// clang-format on

// So that rigid_body, RigidBody and "rigid body" are all the same word.
std::string folded(std::string_view word) {
  std::string result;
  for (const char c : word.substr(0, longest_word)) {
    if (c == '_' || c == '-' || c == ' ') continue;
    result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

// Counts letters added, dropped, changed, or swapped with a neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& {
    return table[i * (b.size() + 1) + j];
  };
  for (std::size_t i = 0; i <= a.size(); ++i) at(i, 0) = i;
  for (std::size_t j = 0; j <= b.size(); ++j) at(0, j) = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
      }
    }
  }
  return at(a.size(), b.size());
}

}  // namespace

bool mentions(std::string_view words, std::string_view word) {
  const auto padded = [](std::string_view text) { return " " + std::string(text) + " "; };
  return padded(words).find(padded(word)) != std::string::npos;
}

std::optional<std::string_view> likely_meant(std::string_view word,
                                             std::span<const std::string_view> choices) {
  const std::string written = folded(word);
  std::optional<std::string_view> best;
  std::size_t best_distance = 0;
  for (const std::string_view choice : choices) {
    const std::string candidate = folded(choice);
    std::size_t distance = edit_distance(written, candidate);
    const std::size_t allowed = (candidate.size() + 1) / 3;
    // A part of a name counts too: pos, hull, velocity.
    if (written.size() >= 3 && (candidate.starts_with(written) || candidate.ends_with(written))) {
      distance = std::min(distance, allowed);
    }
    if (distance <= allowed && (!best || distance < best_distance)) {
      best = choice;
      best_distance = distance;
    }
  }
  if (best && best_distance == 0) return best;
  for (const auto& [name, others] : spellings) {
    const auto found = std::ranges::find(choices, name);
    if (found != choices.end() && mentions(others, written)) return *found;
  }
  return best;
}

}  // namespace plumb
