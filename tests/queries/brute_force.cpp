#include "queries/brute_force.hpp"

#include <algorithm>

#include "collision/convex/collide.hpp"
#include "geometry/cooking/hull_builder.hpp"
#include "geometry/gjk.hpp"

namespace plumb::testing {
namespace {

constexpr float world_width = 40;

/// Convex, negative inside, and near the surface the distance to it.
double level_at(const Convex& shape, const Vec3d& point) {
  const Vec3d half = converted<double>(shape.half_extents);
  if (shape.kind == ShapeKind::Cylinder) {
    return std::max(std::hypot(point.x, point.z) - half.x, std::abs(point.y) - half.y);
  }
  if (shape.kind == ShapeKind::Hull) {
    double level = -DBL_MAX;
    for (const Plane& plane : shape.hull->hull.planes) {
      level = std::max(level, dot(converted<double>(plane.normal), point) - plane.offset);
    }
    return level;
  }
  const Vec3d out = Vec3d{std::abs(point.x), std::abs(point.y), std::abs(point.z)} - half;
  return std::hypot(std::max(out.x, 0.0), std::max(out.y, 0.0), std::max(out.z, 0.0)) +
         std::min(std::max({out.x, out.y, out.z}), 0.0) - shape.radius;
}

struct Crossing {
  double distance;
  Vec3d normal;
};

std::optional<Crossing> cross_triangle(const Triangle& triangle, const Vec3d& from,
                                       const Vec3d& along) {
  Vec3d corners[3];
  for (int i = 0; i < 3; ++i) corners[i] = converted<double>(triangle.corners[i]);
  const Vec3d normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double distance = dot(corners[0] - from, normal) / dot(along, normal);
  const Vec3d point = from + along * distance;
  for (int i = 0; i < 3; ++i) {
    if (dot(cross(corners[(i + 1) % 3] - corners[i], point - corners[i]), normal) < 0) return {};
  }
  if (distance < 0) return {};
  return Crossing{distance, normal * -dot(normal, along)};
}

std::optional<Crossing> cross_solid(const Convex& shape, const Vec3d& from, const Vec3d& along) {
  if (length_squared(cross(from, along)) > 2) return {};
  const auto level = [&](double distance) { return level_at(shape, from + along * distance); };
  if (level(0) < 0) return Crossing{0, -along};
  double outside = 0;
  double inside = world_width;
  for (int round = 0; level(inside) > 0; ++round) {
    if (round == 40) return {};
    const double middle = 0.5 * (outside + inside);
    (level(middle) > 0 && level(middle + 1e-9) < level(middle) ? outside : inside) = middle;
  }
  while (inside - outside > 1e-9) {
    const double middle = 0.5 * (outside + inside);
    (level(middle) > 0 ? outside : inside) = middle;
  }
  const Vec3d point = from + along * outside;
  const auto rise = [&](const Vec3d& step) {
    return level_at(shape, point + step) - level(outside);
  };
  return Crossing{outside, {rise({1e-7, 0, 0}), rise({0, 1e-7, 0}), rise({0, 0, 1e-7})}};
}

std::vector<Triangle> triangles_of(const PartShape& shape) {
  std::vector<Triangle> triangles;
  if (const auto* mesh = std::get_if<TriangleMesh>(&shape)) {
    for (std::size_t i = 0; i < mesh->vertices.size(); i += 3) {
      triangles.push_back({{mesh->vertices[i], mesh->vertices[i + 1], mesh->vertices[i + 2]}});
    }
    return triangles;
  }
  const auto& field = std::get<HeightField>(shape);
  const auto at = [&](std::uint32_t row, std::uint32_t column) {
    return scaled(field.size,
                  {static_cast<float>(column) / static_cast<float>(field.columns - 1) - 0.5f,
                   field.heights[row * field.columns + column],
                   static_cast<float>(row) / static_cast<float>(field.rows - 1) - 0.5f});
  };
  for (std::uint32_t row = 0; row + 1 < field.rows; ++row) {
    for (std::uint32_t column = 0; column + 1 < field.columns; ++column) {
      triangles.push_back({{at(row, column), at(row + 1, column), at(row + 1, column + 1)}});
      triangles.push_back({{at(row, column), at(row + 1, column + 1), at(row, column + 1)}});
    }
  }
  return triangles;
}

struct ToParts {
  std::vector<CompoundPart> operator()(const Compound& compound) const { return compound.parts; }
  std::vector<CompoundPart> operator()(NoShape /*none*/) const { return {}; }
  std::vector<CompoundPart> operator()(const auto& single) const { return {{.shape = single}}; }
};

void keep_least(std::map<BodyId, float>& least, BodyId body, float value) {
  float& kept = least.try_emplace(body, value).first->second;
  kept = min(kept, value);
}

}  // namespace

std::vector<Convex> BruteForce::convexes_of(const PartShape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) return {{ShapeKind::Box, box->half_extents}};
  if (const auto* ball = std::get_if<Sphere>(&shape))
    return {{ShapeKind::Sphere, {}, ball->radius}};
  if (const auto* pill = std::get_if<Capsule>(&shape)) {
    return {{ShapeKind::Capsule, {0, pill->half_height, 0}, pill->radius}};
  }
  if (const auto* box = std::get_if<RoundBox>(&shape)) {
    return {{ShapeKind::RoundBox, box->half_extents - splat(box->radius), box->radius}};
  }
  if (const auto* drum = std::get_if<Cylinder>(&shape)) {
    return {{ShapeKind::Cylinder, {drum->radius, drum->half_height, drum->radius}}};
  }
  if (const auto* cloud = std::get_if<ConvexHull>(&shape)) {
    return {{ShapeKind::Hull,
             {},
             0,
             &hulls_.emplace_back(cook_hull(cooking::build_hull(cloud->points).value()))}};
  }
  std::vector<Convex> faces;
  for (const Triangle& face : triangles_of(shape))
    faces.push_back(convex_of(triangles_.emplace_back(face)));
  return faces;
}

std::vector<BruteForce::Piece> BruteForce::pieces_of(const BodyDesc& desc, const Pose& pose,
                                                     BodyId id) {
  std::vector<Piece> pieces;
  RayHit name{.body = id};
  for (const CompoundPart& part : std::visit(ToParts{}, desc.shape)) {
    name.triangle = 0;
    for (const Convex& convex : convexes_of(part.shape)) {
      pieces.push_back({convex, pose * LocalPose{part.position, part.rotation}, name,
                        part.layer.value_or(desc.layer), part.sensor.value_or(desc.sensor)});
      ++name.triangle;
    }
    ++name.collider;
  }
  return pieces;
}

BruteForce::BruteForce(const RandomWorld& source) {
  for (const auto& [id, desc] : source.bodies) {
    if (!desc.enabled) continue;
    const Pose pose{source.world.position(id).value(), source.world.rotation(id).value()};
    for (const Piece& piece : pieces_of(desc, pose, id)) pieces_.push_back(piece);
  }
}

bool BruteForce::wanted(const Question& question, const Piece& piece) {
  return (question.mask & layer_mask(piece.layer)) != 0 &&
         (question.include_sensors || !piece.sensor) &&
         std::ranges::count(question.exclude, piece.name.body) == 0;
}

std::vector<RayHit> BruteForce::ray_hits(const Question& question) const {
  const Vec3 direction = normalized(question.direction);
  std::vector<RayHit> hits;
  for (const Piece& piece : pieces_) {
    if (!wanted(question, piece)) continue;
    const Quat& turn = piece.pose.rotation;
    const Vec3d from = converted<double>(unrotate(turn, question.from - piece.pose.position));
    const Vec3d along = converted<double>(unrotate(turn, direction));
    const auto crossing = piece.shape.triangle != nullptr
                              ? cross_triangle(*piece.shape.triangle, from, along)
                              : cross_solid(piece.shape, from, along);
    if (!crossing || crossing->distance > question.max_distance) continue;
    RayHit hit = piece.name;
    hit.distance = static_cast<float>(crossing->distance);
    hit.point = question.from + direction * hit.distance;
    hit.normal = rotate(turn, converted<float>(precise_direction(crossing->normal)));
    if (hits.empty() || hits.back().body != hit.body) hits.push_back(hit);
    if (hit.distance < hits.back().distance) hits.back() = hit;
  }
  std::ranges::stable_sort(hits, {}, &RayHit::distance);
  return hits;
}

std::map<BodyId, float> BruteForce::cast_distances(const Question& question) {
  const float range = min(question.max_distance, world_width);
  const Vec3 travel = normalized(question.direction) * range;
  std::map<BodyId, float> distances;
  for (const Piece& mover :
       pieces_of({.shape = question.shape}, {question.from, question.rotation}, {})) {
    for (const Piece& piece : pieces_) {
      if (!wanted(question, piece)) continue;
      const auto share =
          collision::cast(piece.shape, mover.shape, relative_to(piece.pose, mover.pose),
                          unrotate(piece.pose.rotation, travel), 0);
      if (share) keep_least(distances, piece.name.body, *share * range);
    }
  }
  return distances;
}

std::map<BodyId, float> BruteForce::gaps(const Question& question, const Vec3& offset) {
  std::map<BodyId, float> gaps;
  const Pose pose{question.from + offset, question.rotation};
  for (const Piece& mover : pieces_of({.shape = question.shape}, pose, {})) {
    for (const Piece& piece : pieces_) {
      if (!wanted(question, piece)) continue;
      const LocalPose relative = relative_to(piece.pose, mover.pose);
      const Nearest nearest =
          nearest_of_cores(piece.shape, mover.shape, relative, relative.position);
      keep_least(gaps, piece.name.body, nearest.distance - piece.shape.radius - mover.shape.radius);
    }
  }
  return gaps;
}

}  // namespace plumb::testing
