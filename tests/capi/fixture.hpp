#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "plumb/plumb.h"

namespace plumb::testing {

/// A struct of zeros, but for its size.
template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof(value);
  return value;
}

inline constexpr PlumbVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};

inline PlumbShape round_shape(std::uint32_t kind, float radius, float half_height = 0) {
  auto shape = sized<PlumbShape>();
  shape.kind = kind;
  shape.radius = radius;
  shape.half_height = half_height;
  return shape;
}

/// A hull or a mesh.
inline PlumbShape point_shape(std::uint32_t kind, std::span<const PlumbVec3> points,
                              std::span<const std::uint32_t> indices = {}) {
  auto shape = sized<PlumbShape>();
  shape.kind = kind;
  shape.points = points.data();
  shape.count = static_cast<std::uint32_t>(points.size());
  shape.indices = indices.data();
  shape.index_count = static_cast<std::uint32_t>(indices.size());
  return shape;
}

inline PlumbShape height_field(std::uint32_t rows, std::span<const float> heights, PlumbVec3 size) {
  auto shape = sized<PlumbShape>();
  shape.kind = PLUMB_SHAPE_HEIGHT_FIELD;
  shape.heights = heights.data();
  shape.count = static_cast<std::uint32_t>(heights.size());
  shape.rows = rows;
  shape.columns = shape.count / rows;
  shape.field_size = size;
  return shape;
}

inline PlumbShape compound_of(std::span<const PlumbPart> parts) {
  auto shape = sized<PlumbShape>();
  shape.kind = PLUMB_SHAPE_COMPOUND;
  shape.parts = parts.data();
  shape.count = static_cast<std::uint32_t>(parts.size());
  return shape;
}

/// It points to `shape`.
inline PlumbPart part_of(const PlumbShape& shape) {
  PlumbPart part{};
  plumb_part_init(&part, sizeof(part), nullptr);
  part.shape = &shape;
  return part;
}

inline PlumbJointDesc joint_between(PlumbBodyId a, PlumbBodyId b, std::uint32_t kind) {
  PlumbJointDesc joint{};
  plumb_joint_desc_init(&joint, sizeof(joint), nullptr);
  joint.a = a;
  joint.b = b;
  joint.kind = kind;
  return joint;
}

inline PlumbCharacterDesc character_at(PlumbPosition position) {
  PlumbCharacterDesc character{};
  plumb_character_desc_init(&character, sizeof(character), nullptr);
  character.position = position;
  return character;
}

inline PlumbQueryOptions default_query() {
  PlumbQueryOptions options{};
  plumb_query_options_init(&options, sizeof(options), nullptr);
  return options;
}

/// A world with a floor, which is body 1.
class CWorld : public ::testing::Test {
 protected:
  CWorld() {
    const PlumbVec3 half_extents{20, 1, 20};
    const PlumbPosition position{0, -1, 0};
    ok(plumb_world_create(nullptr, nullptr, &world, &error));
    ok(plumb_body_add_static_box(world, &half_extents, &position, nullptr, &error));
    ok(plumb_body_desc_init(&desc, sizeof(desc), &error));
    shape.half_extents = {0.5f, 0.5f, 0.5f};
  }
  void TearDown() override { ok(plumb_world_destroy(&world, &error)); }

  void ok(PlumbStatus status) const { EXPECT_EQ(status, PlumbStatus{PLUMB_OK}) << error.message; }

  void refused(PlumbStatus status, std::string_view words,
               PlumbStatus code = PLUMB_BAD_ARGUMENT) const {
    EXPECT_EQ(status, code) << words;
    EXPECT_EQ(error.code, code) << words;
    EXPECT_NE(std::string_view(error.message).find(words), std::string_view::npos)
        << error.message << " lacks " << words;
  }

  PlumbStatus add() { return plumb_body_add(world, &desc, &shape, &id, &error); }

  /// Cube 2, at y = 4, breaks its joint and falls through trigger 3, at y = 2.5, to the floor.
  void add_busy_scene() {
    const PlumbPosition trigger_place{0, 2.5f, 0};
    desc.position = {0, 4, 0};
    ok(add());
    ok(plumb_body_add_trigger(world, &shape, &trigger_place, nullptr, &error));
    PlumbJointDesc joint = joint_between(1, id, PLUMB_JOINT_FIXED);
    joint.flags = PLUMB_JOINT_HAS_AT | PLUMB_JOINT_HAS_BREAK_FORCE;
    joint.at = desc.position;
    joint.break_force = 1;
    ok(plumb_joint_add(world, &joint, nullptr, nullptr, &error));
  }

  std::uint64_t hash_of(const PlumbWorld* other) {
    std::uint64_t found = 0;
    ok(plumb_world_state_hash64(other, &found, &error));
    return found;
  }
  std::uint64_t hash() { return hash_of(world); }

  PlumbError error{};
  PlumbWorld* world = nullptr;
  PlumbBodyDesc desc{};
  PlumbShape shape = sized<PlumbShape>();
  PlumbBodyId id = 0;
};

}  // namespace plumb::testing
