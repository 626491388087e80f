#include <algorithm>
#include <cstdio>
#include <functional>
#include <utility>

#include "base/sort.hpp"
#include "simd/float_mode.hpp"
#include "world/joints/joint_plan.hpp"
#include "world/snapshot/fields.hpp"

namespace plumb {
namespace {

/// With enough digits to tell any two numbers apart.
std::string decimal(double value, int digits) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, value);
  return text.data();
}

std::string text_of(float value) { return decimal(value, 9); }
std::string text_of(double value) { return decimal(value, 17); }
std::string text_of(bool value) { return value ? "true" : "false"; }

template <WholeValue Value>
std::string text_of(Value value) {
  return std::to_string(static_cast<std::uint64_t>(value));
}

template <class Enum>
std::string one_of(Enum value, std::initializer_list<const char*> names) {
  return std::data(names)[static_cast<std::size_t>(value)];
}

std::string text_of(BodyType type) { return one_of(type, {"dynamic", "kinematic", "static"}); }
std::string text_of(ShapeKind kind) {
  return one_of(kind, {"sphere", "capsule", "box", "hull", "round box", "cylinder", "mesh"});
}
std::string text_of(CombineRule rule) {
  return one_of(rule, {"average", "min", "multiply", "max"});
}
std::string text_of(JointKind kind) {
  return one_of(kind, {"fixed", "ball", "hinge", "slider", "spring", "rope"});
}
std::string text_of(Steering way) { return one_of(way, {"by velocity", "to target", "arrived"}); }

template <class First, class... Rest>
std::string bracketed(First first, Rest... rest) {
  std::string text = "[";
  text += text_of(first);
  ((text += ", ", text += text_of(rest)), ...);
  return text + "]";
}

std::string text_of(const Vec3& v) { return bracketed(v.x, v.y, v.z); }
std::string text_of(const Quat& q) { return bracketed(q.x, q.y, q.z, q.w); }
std::string text_of(const AxisLocks& locks) { return bracketed(locks.x, locks.y, locks.z); }

/// Each snapshot numbers its own assets. This gives equal ones equal numbers in both.
void number_assets_alike(SnapshotContents& first, SnapshotContents& second) {
  std::vector<std::uint64_t> hashes;
  for (const SnapshotContents* contents : {&first, &second}) {
    for (const AssetRecord& asset : contents->assets) hashes.push_back(asset.hash);
  }
  sort_items(hashes);
  for (SnapshotContents* contents : {&first, &second}) {
    for (BodyImage& body : contents->image.bodies) {
      for (BodyPlan::Part& part : body.plan.parts) {
        if (part.shape.asset == no_slot) continue;
        const auto place =
            std::ranges::lower_bound(hashes, contents->assets[part.shape.asset].hash);
        part.shape.asset = static_cast<Slot>(place - hashes.begin());
      }
    }
  }
}

class Differ {
 public:
  explicit Differ(std::size_t most) : most_(most) {}

  std::vector<SnapshotDifference> take() { return std::move(found_); }

  template <class Value>
  void operator()(const char* name, const Usual<Value>& /*usual*/, const Value& first,
                  const Value& second) {
    compare(name, first, second);
  }

  template <class Value>
  void compare(const char* name, const Value& first, const Value& second) {
    if (full() || same_bits(first, second)) return;
    found_.push_back({body_, subject_, name, text_of(first), text_of(second)});
  }

 private:
  template <class Item>
  using List = std::vector<Item>;

  bool full() const { return found_.size() >= most_; }

  /// Calls `visit(key, in_first, in_second)` for each key, with the items that have it.
  template <class Item, class KeyOf, class Visit>
  void merge(std::span<const Item> first, std::span<const Item> second, KeyOf key_of, Visit visit) {
    while (!full() && !(first.empty() && second.empty())) {
      const bool from_first =
          second.empty() || (!first.empty() && key_of(first[0]) < key_of(second[0]));
      const auto key = key_of(from_first ? first[0] : second[0]);
      const auto take_run = [&](std::span<const Item>& items) {
        std::size_t count = 0;
        while (count < items.size() && key_of(items[count]) == key) ++count;
        return std::exchange(items, items.subspan(count)).first(count);
      };
      visit(key, take_run(first), take_run(second));
    }
  }

  template <class Record>
  void compare_records(std::span<const Record> first, std::span<const Record> second) {
    compare("exists", !first.empty(), !second.empty());
    if (!first.empty() && !second.empty()) Fields<Record>::list(*this, first[0], second[0]);
  }

  /// An asset is state only through the colliders that use it.
  void compare(const char* /*name*/, const List<AssetRecord>& /*first*/,
               const List<AssetRecord>& /*second*/) {}

  void compare(const char* name, const List<BodyPlan::Part>& first,
               const List<BodyPlan::Part>& second) {
    compare(name, first.size(), second.size());
    for (std::size_t index = 0; index < std::min(first.size(), second.size()); ++index) {
      subject_ = body_name(body_) + " collider " + std::to_string(index);
      Fields<BodyPlan::Part>::list(*this, first[index], second[index]);
    }
    subject_ = body_name(body_);
  }

  void compare(const char* /*name*/, const List<BodyImage>& first, const List<BodyImage>& second) {
    merge<BodyImage>(
        first, second, [](const BodyImage& body) { return body.plan.info.id; },
        [&](BodyId id, auto in_first, auto in_second) {
          body_ = id;
          subject_ = body_name(id);
          compare_records(in_first, in_second);
        });
    enter_world();
  }

  void enter_world() {
    body_ = BodyId::None;
    subject_ = "world";
  }

  void enter_contact(const PairKey& key) {
    body_ = body_of(key.first);
    subject_ = contact_name(key);
  }

  void compare(const char* name, const List<BodyPairKey>& first, const List<BodyPairKey>& second) {
    merge<BodyPairKey>(first, second, std::identity{},
                       [&](BodyPairKey key, auto in_first, auto in_second) {
                         enter_contact({(key >> 32U) << 16U, (key & 0xFFFFFFFF) << 16U});
                         compare(name, in_first.size(), in_second.size());
                       });
    enter_world();
  }

  void compare(const char* /*name*/, const List<ContactImage>& first,
               const List<ContactImage>& second) {
    merge<ContactImage>(
        first, second, [](const ContactImage& contact) { return contact.key; },
        [&](const PairKey& key, auto in_first, auto in_second) {
          enter_contact(key);
          compare_records(in_first, in_second);
        });
  }

  /// `JointImage` or `JointLoadImage`.
  template <class Record>
    requires std::is_same_v<decltype(Record().key()), JointId>
  void compare(const char* /*name*/, const List<Record>& first, const List<Record>& second) {
    merge<Record>(first, second, std::mem_fn(&Record::key),
                  [&](JointId id, auto in_first, auto in_second) {
                    body_ = BodyId::None;
                    subject_ = joint_name(id);
                    compare_records(in_first, in_second);
                  });
  }

  std::size_t most_;
  std::vector<SnapshotDifference> found_;
  BodyId body_ = BodyId::None;
  std::string subject_ = "world";
};

}  // namespace

Result<std::vector<SnapshotDifference>> diff_snapshots(std::span<const std::byte> first,
                                                       std::span<const std::byte> second,
                                                       std::size_t most) {
  const FloatMode mode;
  Result<SnapshotContents> a = read_snapshot(first);
  if (!a) return Error{a.error().code, "first: " + a.error().message};
  Result<SnapshotContents> b = read_snapshot(second);
  if (!b) return Error{b.error().code, "second: " + b.error().message};
  number_assets_alike(a.value(), b.value());

  Differ differ(most);
  differ.compare("simulation_revision", a->revision, b->revision);
  const bool same_revision = a->revision == b->revision;
  if (same_revision) differ.compare("hash_of_unread_contacts", a->unread_hash, b->unread_hash);
  DurableFields::list(differ, a.value(), b.value());
  if (same_revision) TaggedFields::list(differ, a.value(), b.value());
  return differ.take();
}

}  // namespace plumb
