#include <algorithm>
#include <set>
#include <tuple>

#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::events_test {
namespace {

using enum EventType;

Compound table() {
  Compound table{{{.shape = Box{{0.6f, 0.05f, 0.6f}}, .position = y_axis * 0.25f}}};
  for (const auto& [x, z] : combinations(std::array{-0.5f, 0.5f}, std::array{-0.5f, 0.5f})) {
    table.parts.push_back({.shape = Capsule{0.2f, 0.05f}, .position = {x, 0, z}});
  }
  return table;
}

void expect_wall_hit(const Form& form, int tick_rate, bool wall_first, float gap) {
  SCOPED_TRACE(label(form.name, tick_rate, wall_first, gap));
  Random random(tick_rate);
  const Quat turn = random.rotation();
  const Vec3 out = rotate(turn, y_axis);
  Scene scene(weightless(tick_rate));
  if (wall_first) scene.add_floor({.rotation = turn, .restitution = 0.5f});
  scene.add({.shape = form.shape,
             .position = out * (0.25f + gap),
             .rotation = turn,
             .linear_velocity = out * -6,
             .mass = 2,
             .restitution = 0.5f});
  if (!wall_first) scene.add_floor({.rotation = turn, .restitution = 0.5f});
  scene.run_seconds(0.5f);

  ASSERT_EQ(scene.events().size(), 2U);
  const Event& hit = scene.events()[0];
  EXPECT_EQ(std::tuple(hit.type, hit.a, hit.b), std::tuple(ContactStart, BodyId{1}, BodyId{2}));
  EXPECT_NEAR(hit.speed, 6, 0.1f);
  EXPECT_NEAR(hit.impulse, 18, 0.4f);
  EXPECT_NEAR(dot(Vec3(hit.point), out), 0, 0.01f);
  EXPECT_LT(length(Vec3(hit.point)), std::holds_alternative<Sphere>(form.shape) ? 0.01f : 0.36f);
  EXPECT_TRUE(is_near(hit.normal, wall_first ? out : -out, 1e-3f));
  EXPECT_EQ(scene.events()[1], (Event{ContactEnd, BodyId{1}, BodyId{2}}));
}

TEST(Events, AHitOnAWallTellsItsSpeedImpulseAndPlace) {
  for (const auto& [form, rate] : combinations(every_form(0.25f), tick_rates)) {
    for (const float gap : {0.5f, 0.53f, 0.56f, 0.59f})
      expect_wall_hit(form, rate, gap < 0.55f, gap);
  }
}

TEST(Events, ALandingTellsTheSpeedOfTheFall) {
  for (const auto& [form, rate] : combinations(every_form(0.25f), tick_rates)) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    scene.add({.shape = form.shape, .position = y_axis * 1.05f});
    scene.run_seconds(1);
    ASSERT_FALSE(scene.events().empty());
    EXPECT_NEAR(scene.events()[0].speed, 4, g * scene.dt() + 0.05f) << label(form.name, rate);
  }
}

TEST(Events, ABodyAtRestStartsOnceAndNeverFlickersAwakeOrAsleep) {
  std::vector<Form> forms = every_form(0.25f);
  forms.push_back({"table", table()});
  for (const auto& [form, can_sleep] : combinations(forms, std::array{true, false})) {
    Scene scene;
    scene.add_floor();
    const BodyId body =
        scene.add({.shape = form.shape, .position = y_axis * 0.3f, .can_sleep = can_sleep});
    scene.run_seconds(3);
    scene.wake(body).value();
    scene.run_seconds(3);
    EXPECT_EQ(scene.count(ContactStart), 1) << label(form.name, can_sleep);
    EXPECT_EQ(scene.count(ContactEnd), 0) << label(form.name, can_sleep);
  }
}

TEST(Events, AContactStartsAtATouchAndEndsBeyondFiveMillimetres) {
  Scene scene(weightless());
  scene.add_floor();
  const BodyId ball = scene.add({.shape = Sphere{0.5f}, .position = y_axis});
  for (const auto& [gap, events] :
       {std::pair{0.015f, 0U}, {0.003f, 0U}, {-0.001f, 1U}, {0.003f, 1U}, {0.008f, 2U}}) {
    scene.set_body_state(ball, {.position = y_axis * (0.5f + gap)}).value();
    scene.run_ticks(3);
    EXPECT_EQ(scene.events().size(), events) << gap;
  }
}

TEST(Events, RemovingOrTeleportingEitherBodyEndsTheContactByTheNextStep) {
  for (const auto& [ticks, which] : combinations(std::array{1, 200}, std::array{1U, 2U})) {
    for (const auto& [shape, removed] :
         combinations(std::array<Shape, 2>{Box{splat(0.25f)}, table()}, std::array{true, false})) {
      SCOPED_TRACE(label(ticks, which, shape.index(), removed));
      Scene scene;
      const BodyId floor = scene.add_floor();
      const BodyId body = scene.add({.shape = shape, .position = y_axis * 0.25f});
      scene.run_ticks(ticks);
      ASSERT_EQ(scene.events().size(), 1U);
      const BodyId gone{which};
      (removed ? scene.remove_body(gone) : scene.set_position(gone, x_axis * 500)).value();
      for (const int more : {1, 30}) {
        scene.run_ticks(more);
        ASSERT_EQ(scene.events().size(), 2U);
        EXPECT_EQ(scene.events()[1], (Event{ContactEnd, floor, body}));
      }
    }
  }
}

TEST(Events, LeavingAndComingBackBetweenStepsRaisesNothing) {
  Scene scene;
  scene.add_floor();
  const BodyId cube = scene.add({.shape = Box{splat(0.25f)}, .position = y_axis * 0.25f});
  scene.run_seconds(1);
  const Vec3 place = scene.state(cube).position;
  scene.set_position(cube, y_axis * 50).value();
  scene.set_position(cube, place).value();
  scene.remove_body(scene.add({.shape = Sphere{1}})).value();
  scene.run_seconds(1);
  EXPECT_EQ(scene.events().size(), 1U);
}

TEST(Events, SlidingFromOnePartOfABodyToTheNextIsOneContact) {
  Scene scene;
  scene.add({.type = BodyType::Static,
             .shape = box_forms({5, 0.5f, 5}).back().shape,
             .position = y_axis * -0.5f});
  const BodyId ball = scene.add(
      {.shape = Sphere{0.5f}, .position = {-1, 0.5f, 0}, .linear_velocity = x_axis * 0.7f});
  scene.run_seconds(4);
  EXPECT_GT(scene.state(ball).position.x, 0.75f);
  EXPECT_EQ(scene.events().size(), 1U);
}

TEST(Events, AHitNamesThePartsThatMet) {
  Scene scene(weightless());
  scene.add({.type = BodyType::Static, .shape = table()});
  const Compound pair{{{.shape = Sphere{0.1f}, .position = -y_axis}, {.shape = Sphere{0.1f}}}};
  scene.add({.shape = pair, .position = {0.5f, -1, -0.5f}, .linear_velocity = y_axis * 2});
  scene.run_seconds(0.5f);
  ASSERT_FALSE(scene.events().empty());
  EXPECT_EQ(scene.events()[0].collider_a, 3U);
  EXPECT_EQ(scene.events()[0].collider_b, 1U);
}

TEST(Events, BodiesThatNothingCanPushRaiseNone) {
  Scene scene;
  for (const BodyType type :
       {BodyType::Static, BodyType::Static, BodyType::Kinematic, BodyType::Kinematic}) {
    scene.add({.type = type, .shape = Sphere{1}, .linear_velocity = x_axis * 0.1f});
  }
  scene.run_seconds(1);
  EXPECT_TRUE(scene.events().empty());
}

TEST(Events, InABusyPileTheyComeSortedAndEveryStartGetsOneEnd) {
  Random random(1);
  const std::vector<Form> forms = every_form(0.3f);
  Scene scene;
  scene.add_floor();
  std::set<std::pair<BodyId, BodyId>> touching;
  const auto step_and_check = [&] {
    const std::span<const Event> events = scene.step().events;
    const auto pair_of = [](const Event& event) { return std::pair(event.a, event.b); };
    EXPECT_EQ(std::ranges::adjacent_find(events, std::greater_equal{}, pair_of), events.end());
    for (const Event& event : events) {
      EXPECT_LT(event.a, event.b);
      EXPECT_TRUE(event.type == ContactStart ? touching.insert(pair_of(event)).second
                                             : touching.erase(pair_of(event)) == 1);
    }
  };

  for (std::size_t tick = 0; tick < 600; ++tick) {
    const Vec3 place = random.vector(-1, 1) + y_axis * 3;
    const std::vector<BodyId> ids = scene.body_ids();
    const BodyId any = ids[random.below(ids.size())];
    if (tick % 6 == 0) {
      scene.add({.shape = forms[tick % forms.size()].shape,
                 .position = place,
                 .restitution = random.chance(0.3f) ? 0.8f : 0});
    } else if (any != ids[0] && random.chance(0.15f)) {
      (random.chance(0.5f) ? scene.remove_body(any) : scene.set_position(any, place)).value();
    }
    step_and_check();
  }
  EXPECT_GT(touching.size(), 30U);
  for (const BodyId id : scene.body_ids()) scene.remove_body(id).value();
  step_and_check();
  EXPECT_TRUE(touching.empty());
}

TEST(Contacts, TheirImpulsesCarryTheWeightAwakeOrAsleep) {
  for (const auto& [can_sleep, rate] : combinations(std::array{true, false}, tick_rates)) {
    SCOPED_TRACE(label(can_sleep, rate));
    Scene scene(with_gravity(rate));
    const BodyId load = scene.add({.shape = Sphere{0.2f}, .position = y_axis * 0.75f, .mass = 2});
    const BodyId body = scene.add(
        {.shape = table(), .position = y_axis * 0.25f, .mass = 3, .can_sleep = can_sleep});
    const BodyId floor = scene.add_floor();
    scene.run_seconds(2);

    const std::vector<BodyContact> contacts = scene.contacts(body).value();
    ASSERT_EQ(contacts.size(), 5U);
    Vec3 from_floor;
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
      const BodyContact& contact = contacts[i];
      EXPECT_EQ(contact.other, i == 0 ? load : floor);
      EXPECT_EQ(contact.collider, i);
      EXPECT_EQ(contact.other_collider, 0U);
      EXPECT_NEAR(contact.separation, 0, 0.005f);
      const Vec3 expected = i == 0 ? y_axis * 0.55f : table().parts[i].position;
      EXPECT_TRUE(is_near(contact.point, expected, 0.01f));
      if (i > 0) from_floor -= contact.normal * (contact.impulse / scene.dt());
    }
    EXPECT_TRUE(is_near(from_floor, y_axis * (5 * g), 0.5f));
    EXPECT_TRUE(
        is_near(contacts[0].normal * (contacts[0].impulse / scene.dt()), y_axis * (2 * g), 0.2f));

    const std::vector<BodyContact> mirrored = scene.contacts(floor).value();
    ASSERT_EQ(mirrored.size(), 4U);
    for (std::size_t i = 0; i < mirrored.size(); ++i) {
      EXPECT_EQ(mirrored[i].other_collider, contacts[i + 1].collider);
      EXPECT_EQ(mirrored[i].normal, -contacts[i + 1].normal);
      EXPECT_EQ(mirrored[i].impulse, contacts[i + 1].impulse);
    }

    scene.remove_body(body).value();
    EXPECT_TRUE(scene.contacts(floor)->empty());
    EXPECT_TRUE(scene.contacts(load)->empty());
  }
}

}  // namespace
}  // namespace plumb::testing::events_test
