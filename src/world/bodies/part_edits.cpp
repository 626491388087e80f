#include "world/bodies/part_edits.hpp"

#include <algorithm>

#include "collision/broad/collider_bounds.hpp"
#include "plumb/limits.hpp"
#include "state/pair_edits.hpp"
#include "world/bodies/change_mass.hpp"
#include "world/bodies/part_runs.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/bodies/weighing.hpp"
#include "world/events/trigger_report.hpp"
#include "world/headroom.hpp"

namespace plumb {
namespace {

using Pieces = std::vector<BodyPlan::Part>;

/// Whether the one can become the other and stay in its slot, and in its tree.
bool are_alike(const BodyPlan::Part& a, const BodyPlan::Part& b) {
  const auto hash_of = [](const AssetReference& asset) { return asset ? asset->hash : 0; };
  return a.info.sensor == b.info.sensor && a.shape.kind == b.shape.kind &&
         a.shape.half_extents == b.shape.half_extents && a.shape.radius == b.shape.radius &&
         hash_of(a.asset) == hash_of(b.asset);
}

bool acts_the_same(const BodyPlan::Part& a, const BodyPlan::Part& b) {
  ColliderInfo info = b.info;
  info.user_data = a.info.user_data;
  return are_alike(a, b) && a.info == info && a.shape.pose.rotation == b.shape.pose.rotation;
}

/// One change to one part. Until `apply` it has changed nothing.
class PartEdit {
 public:
  PartEdit(const BodyCall& call, std::uint32_t number, Pieces pieces)
      : call_(call),
        tables_(call.tables),
        number_(number),
        index_(number / numbers_in_run),
        place_(locate_part(tables_, call.body, number)),
        old_(pieces_of(tables_, call.body, number)),
        pieces_(std::move(pieces)) {
    measure(pieces_, tables_.bodies.mass[call.body].local_center);
  }

  Status apply() {
    if (std::ranges::equal(old_, pieces_, acts_the_same)) {
      for_each_piece([&](Slot collider) {
        tables_.colliders.info.edit(collider).user_data = pieces_[0].info.user_data;
      });
      return {};
    }
    if (Status planned = plan(); !planned) return planned;
    make_room_to_add(call_.world.state, pieces_.size());
    list_ = open_part_list(tables_, call_.body);
    place_ = locate_part(tables_, call_.body, number_);
    disturb();
    if (std::ranges::equal(old_, pieces_, are_alike)) {
      change_in_place();
    } else {
      exchange_colliders();
    }
    store_run();
    follow_with_body();
    disturb();
    close_part_list(tables_, call_.body);
    return {};
  }

 private:
  template <class Visit>
  void for_each_piece(const Visit& visit) const {
    for_each_collider_below(tables_, place_.first, number_ + 1, visit);
  }

  Slot after(Slot collider) const {
    return collider == no_slot ? tables_.bodies.info[call_.body].first_collider
                               : tables_.colliders.shape[collider].next;
  }

  /// The first collider of the part's run, or else of a later one.
  Slot start_of_run() const {
    return after(locate_part(tables_, call_.body, index_ * numbers_in_run).before);
  }

  /// Works out the totals of the part's run, and the body's mass.
  Status plan() {
    const std::size_t count = tables_.bodies.info[call_.body].collider_count;
    if (count - old_.size() + pieces_.size() > limits::max_compound_parts) {
      return Error{.message = "a body has at most 65,535 parts, counting the pieces of its meshes"};
    }
    if (call_.type() == BodyType::Static) return {};
    Pieces run;
    bool had_run = false;
    for_each_collider_below(tables_, start_of_run(), (index_ + 1) * numbers_in_run,
                            [&](Slot collider) {
                              had_run = true;
                              if (tables_.colliders.info[collider].part != number_)
                                run.push_back(part_in(tables_, collider));
                            });
    const auto later = std::ranges::partition_point(
        run, [&](const BodyPlan::Part& part) { return part.info.part < number_; });
    run.insert(later, pieces_.begin(), pieces_.end());
    totals_ = weight_of(run, call_.type());
    for (const BodyPlan::Part& part : run) {
      totals_.reach = max(totals_.reach, part.shape.core_reach + part.shape.radius);
    }

    std::vector<PartTotals> runs = totals_of(tables_, call_.body);
    auto own = runs.begin() + runs_before();
    if (had_run) own = runs.erase(own);
    if (!run.empty()) runs.insert(own, totals_);
    const Result<BodyMass> mass = mass_of(call_.type(), tables_.bodies.recipe[call_.body], runs);
    if (!mass) return mass.error();
    mass_ = mass.value();
    mass_.reach = reach_of(runs);
    return {};
  }

  std::ptrdiff_t runs_before() const {
    const BodyId id = tables_.bodies.info[call_.body].id;
    std::ptrdiff_t count = tables_.parts.find(id) == no_slot && index_ > 0 ? 1 : 0;
    for_each_run(tables_, id,
                 [&](Slot run) { count += tables_.parts.runs[run].index < index_ ? 1 : 0; });
    return count;
  }

  /// Tells the sleepers and the triggers that are at the part.
  void disturb() const {
    State& state = call_.world.state;
    Buffer<Slot>& sensors = call_.world.waking.neighbours;
    for_each_piece([&](Slot collider) {
      wake_around_collider(call_.world, collider);
      if (!call_.enabled()) return;
      // A look at a level of many parts is dear.
      sensors.clear();
      state.broad_phase.find(tables_, collision::Among::Sensors,
                             collision::tight_box(tables_, collider), sensors);
      if (!sensors.empty() || call_.type() != BodyType::Static)
        note_for_triggers(state, call_.body);
    });
  }

  void change_in_place() const {
    State& state = call_.world.state;
    auto piece = pieces_.begin();
    for_each_piece([&](Slot collider) {
      ColliderShape& shape = tables_.colliders.shape.edit(collider);
      const bool moved = shape.pose != piece->shape.pose;
      tables_.colliders.info.edit(collider) = piece->info;
      shape.pose = piece->shape.pose;
      shape.centered = piece->shape.centered;
      shape.core_reach = piece++->shape.core_reach;
      if (!call_.enabled()) return;
      if (moved) state.broad_phase.move_part(tables_, collider);
      filter_collider_again(state, collider);
      tables_.for_each_linked_pair(collider, [&](Slot pair) {
        blend_materials(tables_, pair);
        if (!moved || !tables_.pairs.pair[pair].live) return;
        PairManifold& manifold = tables_.pairs.manifold.edit(pair);
        manifold.tolerance = 0;
        manifold.reach_b = tables_.colliders.shape[tables_.pairs.pair[pair].collider_b].core_reach;
      });
    });
  }

  void exchange_colliders() {
    collision::BroadPhase& broad_phase = call_.world.state.broad_phase;
    for_each_piece([&](Slot collider) {
      if (call_.enabled()) broad_phase.remove_part(tables_, collider);
      unlink_collider(tables_, call_.body, place_.before, collider);
    });
    const Slot envelope = tables_.envelope_of(call_.body);
    Slot last = place_.before;
    for (const BodyPlan::Part& piece : pieces_) {
      last = link_collider(tables_, call_.body, last, piece);
      if (call_.enabled()) broad_phase.add_part(tables_, call_.body, envelope, last);
    }
    place_.first = pieces_.empty() ? no_slot : after(place_.before);
  }

  void store_run() const {
    PartLists& parts = tables_.parts;
    const auto link = [&]() -> Slot& {
      return place_.run_before == no_slot ? parts.lists.edit(list_).first_run
                                          : parts.runs.edit(place_.run_before).next;
    };
    const Slot first = start_of_run();
    const Slot next = place_.run == no_slot ? link() : parts.runs[place_.run].next;
    if (place_.run != no_slot) parts.runs.remove(place_.run);
    const bool has_parts =
        first != no_slot && tables_.colliders.info[first].part / numbers_in_run == index_;
    const Slot run = has_parts ? parts.runs.add({totals_, index_, first, next}) : next;
    link() = run;

    std::uint16_t& next_number = parts.lists.edit(list_).next_part.part;
    next_number = std::max(next_number, static_cast<std::uint16_t>(number_ + 1));
  }

  void follow_with_body() const {
    if (call_.type() == BodyType::Static) return;
    if (call_.type() == BodyType::Dynamic) call_.wake();
    if (call_.type() == BodyType::Kinematic) {
      tables_.bodies.mass.edit(call_.body) = mass_;
    } else if (mass_ != tables_.bodies.mass[call_.body]) {
      change_mass(call_, mass_);
    }
    if (call_.enabled()) call_.world.state.broad_phase.follow_parts(tables_, call_.body);
  }

  const BodyCall& call_;
  Tables& tables_;
  std::uint32_t number_;
  std::uint32_t index_;  ///< Of its run.
  PartPlace place_;
  Pieces old_;
  Pieces pieces_;
  PartTotals totals_;
  BodyMass mass_;
  Slot list_ = no_slot;
};

}  // namespace

Status put_part(const BodyCall& call, std::uint32_t number, std::vector<BodyPlan::Part> pieces) {
  return PartEdit(call, number, std::move(pieces)).apply();
}

std::vector<BodyPlan::Part> pieces_of(const Tables& tables, Slot body, std::uint32_t number) {
  Pieces pieces;
  for_each_collider_below(tables, locate_part(tables, body, number).first, number + 1,
                          [&](Slot collider) { pieces.push_back(part_in(tables, collider)); });
  return pieces;
}

}  // namespace plumb
