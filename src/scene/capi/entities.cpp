// The host's objects as entities. Their components go through the readers of scene files.

#include <algorithm>
#include <entt/entity/handle.hpp>

#include "scene/capi/handle.hpp"
#include "scene/file/contents.hpp"
#include "scene/file/readers.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"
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

Status set_components(entt::handle entity, Document& document) {
  const FloatMode float_mode;
  if (!document.error) read_components({document, 0}, entity);
  if (!document.error) return {};
  entity.remove<RigidBody, Collider, Character, Static, Ragdoll>();
  // The host wrote the text, so a line and column in it would tell its user nothing.
  std::string& message = document.error->message;
  message.erase(0, message.find(": ") + 2);
  return *document.error;
}

bool is_unused(RunnerCall& call, PlumbRunner& runner) {
  return runner.registry.storage<entt::entity>().empty() ||
         call.fail(PLUMB_BAD_ARGUMENT, "runner", "has had entities already");
}

}  // namespace

PlumbStatus plumb_runner_load(PlumbRunner* runner, const uint8_t* bytes, uint32_t size,
                              const char* name, uint8_t** packed, uint32_t* packed_size,
                              PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter() || !call.has_list(bytes, "bytes", size, "size", UINT32_MAX) ||
      !call.given(name, "name") || !call.given(packed, "packed") ||
      !call.given(packed_size, "packed_size") || !is_unused(call, *runner)) {
    return call.status();
  }
  Document document = parse_file({reinterpret_cast<const char*>(bytes), size}, name);
  if (call.passes(load_document(document, runner->registry))) {
    auto* const copy = static_cast<uint8_t*>(plumb_allocate(pack({document, 0}, nullptr)));
    if (copy == nullptr) return report_shortage(false, error);
    *packed = copy;
    *packed_size = static_cast<uint32_t>(pack({document, 0}, copy));
  }
  return call.status();
}

PlumbStatus plumb_runner_load_packed(PlumbRunner* runner, const uint8_t* packed, uint32_t size,
                                     const char* name, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter() && call.has_list(packed, "packed", size, "size", UINT32_MAX) &&
      call.given(name, "name") && is_unused(call, *runner)) {
    Document document{.name = printable(name)};
    unpack({packed, size}, document);
    call.passes(load_document(document, runner->registry));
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
    runner->registry.emplace_or_replace<scene::Bounds>(entt::entity{entity}, from_c(*center),
                                                       from_c(*half_extents));
  }
  return call.status();
}

PlumbStatus plumb_entity_set(PlumbRunner* runner, PlumbEntity entity, const char* json,
                             const double* numbers, uint32_t count, PlumbError* error) {
  RunnerCall call(runner, error);
  if (!call.enter(entity) || !call.given(json, "json") ||
      !call.has_list(numbers, "numbers", count, "count", UINT32_MAX)) {
    return call.status();
  }
  Document document{.text = json};
  parse(document);
  if (numbers != nullptr && count != document.numbers.size()) {
    document.refuse(0, "", "the text does not have as many numbers as were given");
  } else {
    std::copy_n(numbers, count, document.numbers.begin());
  }
  call.passes(set_components({runner->registry, entt::entity{entity}}, document));
  return call.status();
}

PlumbStatus plumb_entity_set_packed(PlumbRunner* runner, PlumbEntity entity, const uint8_t* packed,
                                    uint32_t size, PlumbError* error) {
  RunnerCall call(runner, error);
  if (call.enter(entity) && call.has_list(packed, "packed", size, "size", UINT32_MAX)) {
    Document document;
    unpack({packed, size}, document);
    call.passes(set_components({runner->registry, entt::entity{entity}}, document));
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
        {to_c(each.position), to_c(each.rotation), to_c(each.scale), to_c(entity)});
  }
  *placements = runner->written.data();
  *count = static_cast<uint32_t>(runner->written.size());
  return call.status();
}
