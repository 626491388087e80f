// The host's objects as entities. Components come as JSON, through the readers of scene files.

#include <algorithm>
#include <entt/entity/handle.hpp>

#include "plumb/scene/scene_file.hpp"
#include "scene/capi/handle.hpp"
#include "scene/file/fields.hpp"
#include "scene/file/readers.hpp"
#include "scene/file/source.hpp"
#include "scene/file/syntax.hpp"
#include "scene/file/values.hpp"
#include "simd/float_mode.hpp"

using namespace plumb;
using namespace plumb::capi;
using namespace plumb::scene;

namespace {

template <class Component, class Read>
void set_component(Fields& fields, std::string_view key, entt::handle entity, const Read& read) {
  const std::optional<Value> value = fields.take(key);
  if (!value) return;
  if (value->kind() == Kind::Null) {
    entity.remove<Component>();
  } else {
    entity.emplace_or_replace<Component>(read(*value));
  }
}

void read_components(const Value& value, entt::handle entity) {
  Fields fields(value, "an entity");
  std::vector<uint32_t> tokens;
  set_component<RigidBody>(fields, "rigidBody", entity, as_rigid_body);
  set_component<Collider>(fields, "collider", entity,
                          [&](const Value& collider) { return as_collider(collider, tokens); });
  set_component<Character>(fields, "character", entity, as_character);
  set_component<Ragdoll>(fields, "ragdoll", entity, as_ragdoll);
  if (const std::optional<Value> is_static = fields.take("static")) {
    if (is_static->kind() == Kind::Null || !as_boolean(*is_static)) {
      entity.remove<Static>();
    } else if (!entity.all_of<Static>()) {
      entity.emplace<Static>();
    }
  }
  fields.finish();
}

Status set_components(entt::handle entity, const char* json, std::span<const double> numbers) {
  const FloatMode float_mode;
  Document document{.text = json};
  parse(document);
  if (numbers.data() != nullptr) {
    if (numbers.size() == document.numbers.size()) {
      std::ranges::copy(numbers, document.numbers.begin());
    } else {
      document.refuse(0, "", "the text does not have as many numbers as were given");
    }
  }
  if (!document.error) read_components({document, 0}, entity);
  if (!document.error) return {};
  entity.remove<RigidBody, Collider, Character, Static, Ragdoll>();
  // The host wrote the text, so a line and column in it would tell its user nothing.
  std::string& message = document.error->message;
  message.erase(0, message.find(": ") + 2);
  return *document.error;
}

}  // namespace

PlumbStatus plumb_runner_load(PlumbRunner* runner, const uint8_t* bytes, uint32_t size,
                              const char* name, char** json, uint32_t* json_size,
                              PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter() || !call.has_list(bytes, "bytes", size, "size", UINT32_MAX) ||
      !call.given(name, "name") || !call.given(json, "json") ||
      !call.given(json_size, "json_size")) {
    return call.status();
  }
  const std::string_view file(reinterpret_cast<const char*>(bytes), size);
  if (!runner->registry.storage<entt::entity>().empty()) {
    call.fail(PLUMB_BAD_ARGUMENT, "runner", "has had entities already");
  } else if (call.passes(parse_scene(file, name, runner->registry))) {
    const std::string strict = strict_json(decode(file).value());
    auto* const copy = static_cast<char*>(plumb_allocate(strict.size()));
    if (copy == nullptr) return report_shortage(false, error);
    std::ranges::copy(strict, copy);
    *json = copy;
    *json_size = static_cast<uint32_t>(strict.size());
  }
  return call.status();
}

PlumbStatus plumb_entity_create(PlumbRunner* runner, PlumbEntity former, PlumbEntity* entity,
                                PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter() || !call.given(entity, "entity")) return call.status();
  entt::registry& registry = runner->registry;
  const auto& all = registry.storage<entt::entity>();
  if (call.at_most(static_cast<uint32_t>(all.free_list() + 1),
                   entt::entt_traits<entt::entity>::entity_mask, "the count of entities")) {
    const bool is_former = entt::to_entity(entt::entity{former}) < all.size();
    const entt::entity made = is_former ? registry.create(entt::entity{former}) : registry.create();
    registry.emplace<Transform>(made);
    *entity = to_c(made);
  }
  return call.status();
}

PlumbStatus plumb_entity_destroy(PlumbRunner* runner, PlumbEntity entity, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity)) runner->registry.destroy(entt::entity{entity});
  return call.status();
}

PlumbStatus plumb_entity_set_parent(PlumbRunner* runner, PlumbEntity entity, PlumbEntity parent,
                                    PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter(entity)) return call.status();
  if (parent == PLUMB_NO_ENTITY) {
    runner->registry.remove<Parent>(entt::entity{entity});
  } else if (call.has(parent)) {
    runner->registry.emplace_or_replace<Parent>(entt::entity{entity}, entt::entity{parent});
  }
  return call.status();
}

PlumbStatus plumb_entity_set_name(PlumbRunner* runner, PlumbEntity entity, const char* name,
                                  PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(name, "name")) {
    runner->registry.emplace_or_replace<Name>(entt::entity{entity}, name);
  }
  return call.status();
}

PlumbStatus plumb_entity_set_bounds(PlumbRunner* runner, PlumbEntity entity,
                                    const PlumbVec3* center, const PlumbVec3* half_extents,
                                    PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(center, "center") &&
      call.given(half_extents, "half_extents")) {
    runner->registry.emplace_or_replace<Bounds>(entt::entity{entity}, from_c(*center),
                                                from_c(*half_extents));
  }
  return call.status();
}

PlumbStatus plumb_entity_set(PlumbRunner* runner, PlumbEntity entity, const char* json,
                             const double* numbers, uint32_t count, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.given(json, "json") &&
      call.has_list(numbers, "numbers", count, "count", UINT32_MAX)) {
    call.passes(set_components({runner->registry, entt::entity{entity}}, json, {numbers, count}));
  }
  return call.status();
}

PlumbStatus plumb_entity_set_scripted(PlumbRunner* runner, PlumbEntity entity, uint32_t scripted,
                                      PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity)) {
    runner->core->remove_scripts(entt::entity{entity});
    if (scripted != 0) {
      call.passes(runner->core->add_script(entt::entity{entity}, host_script(*runner)));
    }
  }
  return call.status();
}

PlumbStatus plumb_runner_place(PlumbRunner* runner, const PlumbPlacement* placements,
                               uint32_t count, PlumbError* error) {
  RunnerCall call(runner, error);
  const auto exists = [&](const PlumbPlacement& each) { return call.has(each.entity); };
  if (call.enter() && call.has_list(placements, "placements", count, "count", UINT32_MAX) &&
      std::ranges::all_of(std::span(placements, count), exists)) {
    for (const PlumbPlacement& each : std::span(placements, count)) {
      runner->registry.emplace_or_replace<Transform>(entt::entity{each.entity},
                                                     from_c(each.position), from_c(each.rotation),
                                                     from_c(each.scale));
    }
  }
  return call.status();
}

PlumbStatus plumb_runner_take_written(PlumbRunner* runner, const PlumbPlacement** placements,
                                      uint32_t* count, PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter() || !call.given(placements, "placements") || !call.given(count, "count")) {
    return call.status();
  }
  const auto& transforms = runner->registry.storage<Transform>();
  runner->written.clear();
  for (const entt::entity entity : runner->core->take_written()) {
    if (!transforms.contains(entity)) continue;
    const Transform& each = transforms.get(entity);
    runner->written.push_back(
        {to_c(entity), to_c(each.position), to_c(each.rotation), to_c(each.scale)});
  }
  *placements = runner->written.data();
  *count = static_cast<uint32_t>(runner->written.size());
  return call.status();
}
