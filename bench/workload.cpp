#include "bench/workload.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "plumb/limits.hpp"

namespace plumb::bench {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_ticks = 10'000'000;

/// A JSON value that knows its place in the file.
struct Field {
  const Json& json;
  std::string path;

  void require(bool condition, const std::string& expected) const {
    if (!condition) throw Refusal((path.empty() ? "top level" : path) + ": expected " + expected);
  }

  void allow_keys(std::initializer_list<std::string_view> keys) const {
    require(json.is_object(), "an object");
    for (const auto& entry : json.items()) {
      if (std::ranges::find(keys, entry.key()) == keys.end()) {
        throw Refusal(path + "/" + entry.key() + ": unknown key");
      }
    }
  }

  bool has(const std::string& key) const { return json.contains(key); }

  Field operator[](const std::string& key) const {
    require(has(key), "the key \"" + key + "\"");
    return {json[key], path + "/" + key};
  }

  template <class Read>
  auto list(const Read& read) const {
    require(json.is_array(), "an array");
    std::vector<decltype(read(*this))> values;
    values.reserve(json.size());
    for (const Json& item : json) {
      values.push_back(read(Field{item, path + "/" + std::to_string(values.size())}));
    }
    return values;
  }

  std::size_t index_below(std::size_t end) const {
    if (!json.is_number_unsigned() || json.get<std::uint64_t>() >= end) {
      require(false, "a whole number from 0, below " + std::to_string(end));
    }
    return json.get<std::size_t>();
  }
};

float read_number(const Field& field) {
  field.require(
      field.json.is_number() && std::abs(field.json.get<double>()) <= limits::max_coordinate,
      "a number from -1e6 to 1e6");
  return field.json.get<float>();
}

float read_size(const Field& field) {
  const float size = read_number(field);
  field.require(size >= limits::min_size, "a size of at least 0.0001");
  return size;
}

std::vector<float> read_tuple(const Field& field, std::size_t count, float (*read)(const Field&)) {
  std::vector<float> numbers = field.list(read);
  field.require(numbers.size() == count, std::to_string(count) + " numbers");
  return numbers;
}

Vec3 read_vector(const Field& field, float (*read)(const Field&) = read_number) {
  const std::vector<float> v = read_tuple(field, 3, read);
  return {v[0], v[1], v[2]};
}

std::vector<float> read_unit(const Field& field, std::size_t count) {
  std::vector<float> numbers = read_tuple(field, count, read_number);
  double squared = 0;
  for (const double number : numbers) squared += number * number;
  field.require(squared > 0, "a length above 0");
  // Or its last bits would differ from those that the engines in JavaScript are given.
  if (std::abs(squared - 1) < 1e-6) return numbers;
  for (float& number : numbers) number = static_cast<float>(number / std::sqrt(squared));
  return numbers;
}

std::vector<Vec3> read_points(const Field& field) {
  const std::vector<float> flat = field.list(read_number);
  field.require(flat.size() % 3 == 0, "three numbers for each point");
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < flat.size(); i += 3) {
    points.push_back({flat[i], flat[i + 1], flat[i + 2]});
  }
  return points;
}

TriangleMesh read_mesh(const Field& field) {
  field.allow_keys({"vertices", "indices"});
  TriangleMesh mesh;
  mesh.vertices = read_points(field["vertices"]);
  mesh.indices = field["indices"].list([&](const Field& index) {
    return static_cast<std::uint32_t>(index.index_below(mesh.vertices.size()));
  });
  field["indices"].require(mesh.indices.size() % 3 == 0, "three indices for each triangle");
  return mesh;
}

template <class Shape>
Shape read_solid(const Field& field) {
  if (field.has("box")) return Box{read_vector(field["box"], read_size)};
  if (field.has("sphere")) return Sphere{read_size(field["sphere"])};
  if (field.has("convexHull")) return ConvexHull{read_points(field["convexHull"])};
  const std::vector<float> sizes = read_tuple(field["capsule"], 2, read_size);
  return Capsule{sizes[0], sizes[1]};
}

Pose read_pose(const Field& field) {
  Pose pose{.position = read_vector(field["position"])};
  if (field.has("rotation")) {
    const std::vector<float> q = read_unit(field["rotation"], 4);
    pose.rotation = {q[0], q[1], q[2], q[3]};
  }
  return pose;
}

CompoundPart read_part(const Field& field) {
  field.allow_keys({"box", "sphere", "capsule", "convexHull", "position", "rotation"});
  const Pose pose = read_pose(field);
  field.require(field.json.size() == (field.has("rotation") ? 3 : 2), "exactly one shape");
  return {
      .shape = read_solid<PartShape>(field), .position = pose.position, .rotation = pose.rotation};
}

Workload::Shape read_shape(const Field& field) {
  field.allow_keys({"box", "sphere", "capsule", "convexHull", "trimesh", "compound"});
  field.require(field.json.size() == 1, "exactly one shape");
  if (field.has("trimesh")) return read_mesh(field["trimesh"]);
  if (field.has("compound")) return Compound{field["compound"].list(read_part)};
  return read_solid<Workload::Shape>(field);
}

BodyType read_type(const Field& field) {
  if (field.json == "dynamic") return BodyType::Dynamic;
  if (field.json == "kinematic") return BodyType::Kinematic;
  field.require(field.json == "static", R"("dynamic", "kinematic" or "static")");
  return BodyType::Static;
}

bool read_flag(const Field& field) {
  field.require(field.json.is_boolean(), "true or false");
  return field.json.get<bool>();
}

void read_bodies(const Field& bodies, Workload& workload) {
  std::map<Json, std::size_t> shape_indices;
  workload.bodies = bodies.list([&](const Field& field) {
    field.allow_keys(
        {"type", "shape", "position", "rotation", "linearVelocity", "angularVelocity"});
    const BodyType type = read_type(field["type"]);
    const Field shape = field["shape"];
    field["type"].require(type == BodyType::Static || !shape.has("trimesh"),
                          R"("static", as the shape is a mesh)");
    // Read before it is used as a key: comparing JSON of unchecked depth could exhaust the stack.
    Workload::Shape read = read_shape(shape);
    const auto [known, is_new] = shape_indices.try_emplace(shape.json, workload.shapes.size());
    if (is_new) workload.shapes.push_back(std::move(read));

    const auto velocity = [&](const std::string& key) {
      if (!field.has(key)) return Vec3{};
      field[key].require(type != BodyType::Static, "none for a static body");
      return read_vector(field[key]);
    };
    return Workload::Body{type, known->second, read_pose(field), velocity("linearVelocity"),
                          velocity("angularVelocity")};
  });
  bodies.require(!workload.bodies.empty() && workload.bodies.size() <= limits::max_bodies,
                 "from 1 to 1,000,000 bodies");
}

Workload::Joint read_joint(const Field& field, std::size_t body_count) {
  field.allow_keys({"a", "b", "anchorA", "anchorB"});
  const Workload::Joint joint{field["a"].index_below(body_count),
                              field["b"].index_below(body_count), read_vector(field["anchorA"]),
                              read_vector(field["anchorB"])};
  field.require(joint.a != joint.b, "two different bodies");
  return joint;
}

Workload::Kick read_kick(const Field& field, const Workload& workload) {
  field.allow_keys({"tick", "body", "velocity"});
  return {field["tick"].index_below(max_ticks), field["body"].index_below(workload.bodies.size()),
          read_vector(field["velocity"])};
}

Workload::Ray read_ray(const Field& field) {
  field.allow_keys({"origin", "direction", "maxDistance"});
  const std::vector<float> d = read_unit(field["direction"], 3);
  return {read_vector(field["origin"]), {d[0], d[1], d[2]}, read_size(field["maxDistance"])};
}

Vec3 read_character(const Field& field) {
  field.allow_keys({"position"});
  return read_vector(field["position"]);
}

Workload::Stick read_stick(const Field& field, std::size_t character_count) {
  field.allow_keys({"tick", "character", "move"});
  const std::vector<float> move = read_tuple(field["move"], 2, read_number);
  field["move"].require(move[0] * move[0] + move[1] * move[1] < 1.001f, "a length of 1 at most");
  return {field["tick"].index_below(max_ticks), field["character"].index_below(character_count),
          move[0], move[1]};
}

std::size_t read_ground(const Field& field, const Workload& workload) {
  const std::size_t body = field.index_below(workload.bodies.size());
  const auto* mesh = std::get_if<TriangleMesh>(&workload.shapes[workload.bodies[body].shape]);
  const double side = mesh != nullptr ? std::sqrt(static_cast<double>(mesh->vertices.size())) : 0;
  field.require(side >= 2 && side == std::floor(side), "a body whose mesh is a square grid");
  return body;
}

Workload::Room read_room(const Field& field) {
  field.allow_keys({"lower", "upper"});
  return {read_vector(field["lower"]), read_vector(field["upper"])};
}

Workload read_root(const Field& root) {
  root.allow_keys({"ticks", "sleep", "fast", "bodies", "ground", "room", "joints", "kicks", "rays",
                   "characters", "sticks"});
  Workload workload;
  workload.ticks = root["ticks"].index_below(max_ticks);
  root["ticks"].require(workload.ticks > 0, "at least one tick");
  workload.sleep = read_flag(root["sleep"]);
  workload.fast = root.has("fast") && read_flag(root["fast"]);
  read_bodies(root["bodies"], workload);
  if (root.has("ground")) workload.ground = read_ground(root["ground"], workload);
  if (root.has("room")) workload.room = read_room(root["room"]);
  if (root.has("joints")) {
    workload.joints = root["joints"].list(
        [&](const Field& field) { return read_joint(field, workload.bodies.size()); });
  }
  if (root.has("kicks")) {
    workload.kicks =
        root["kicks"].list([&](const Field& field) { return read_kick(field, workload); });
    std::ranges::stable_sort(workload.kicks, {}, &Workload::Kick::tick);
  }
  if (root.has("rays")) workload.rays = root["rays"].list(read_ray);
  if (root.has("characters")) workload.characters = root["characters"].list(read_character);
  if (root.has("sticks")) {
    workload.sticks = root["sticks"].list(
        [&](const Field& field) { return read_stick(field, workload.characters.size()); });
    std::ranges::stable_sort(workload.sticks, {}, &Workload::Stick::tick);
  }
  return workload;
}

}  // namespace

Workload read_workload(std::istream& text) {
  try {
    const Json json = Json::parse(text);
    return read_root({json, ""});
  } catch (const Json::exception& error) {
    throw Refusal(error.what());
  }
}

}  // namespace plumb::bench
