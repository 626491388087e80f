// Two snapshots are compared field by field, through the tables that the writer uses, so no stored
// field can be missed. Every list ascends by a key, so one merge pairs the records of both sides,
// and finds those that only one has. Numbers are compared by their bits, as a desync begins in one.

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "base/text.hpp"
#include "simd/float_mode.hpp"
#include "world/joints/joint_plan.hpp"
#include "world/snapshot/field_table.hpp"

namespace plumb::snapshot {
namespace {

template <class Value>
const Value& value_at(const std::byte* bytes) {
  return *reinterpret_cast<const Value*>(bytes);
}

/// With enough digits to tell any two numbers apart.
std::string text_of(const ValueType& type, const std::byte* value) {
  if (&type == &type_of<double>) return decimal(value_at<double>(value), 17);
  if (type.kind == ValueKind::Bool) return value_at<bool>(value) ? "true" : "false";
  if (type.names != nullptr) return type.names[type.number_in(value)];
  if (type.kind == ValueKind::Whole) return fill_in("{}", {type.number_in(value)});
  if (type.size == sizeof(float)) return decimal(value_at<float>(value), 9);

  const ValueType& part = type.kind == ValueKind::Locks     ? type_of<bool>
                          : type.kind == ValueKind::Doubles ? type_of<double>
                                                            : type_of<float>;
  std::string text;
  for (std::size_t place = 0; place < type.size; place += part.size) {
    text.append(place == 0 ? "[" : ", ").append(text_of(part, value + place));
  }
  return text.append("]");
}

/// What a difference is found in.
struct Subject {
  BodyId body = BodyId::None;
  std::string name = "world";
};

// For the items of each of the world's lists: what they ascend by, and what they are called.

PairKey key_of(const BodyImage& body) { return {static_cast<ColliderKey>(body.plan.info.id), 0}; }
Subject subject_of(const BodyImage& body) {
  return {body.plan.info.id, body_name(body.plan.info.id)};
}

Subject subject_of(const PairKey& key) { return {body_of(key.first), contact_name(key)}; }

PairKey key_of(const ContactImage& contact) { return contact.key; }
Subject subject_of(const ContactImage& contact) { return subject_of(contact.key); }

PairKey key_of(BodyPairKey key) { return {(key >> 32U) << 16U, (key & 0xFFFFFFFF) << 16U}; }
Subject subject_of(BodyPairKey key) { return subject_of(key_of(key)); }

template <class Record>
concept OfJoint = std::is_same_v<decltype(std::declval<Record>().key()), JointId>;

PairKey key_of(const OfJoint auto& joint) { return {static_cast<ColliderKey>(joint.key()), 0}; }
Subject subject_of(const OfJoint auto& joint) { return {BodyId::None, joint_name(joint.key())}; }

template <class Record>
concept OfKind = requires { typename Record::Fields; };

template <OfKind Record>
PairKey key_of(const Record& record) {
  return {static_cast<ColliderKey>(Fields<Record>::body_of(record)), 0};
}
template <OfKind Record>
Subject subject_of(const Record& record) {
  const BodyId body = Fields<Record>::body_of(record);
  return {body, fill_in("{} {}", {Fields<Record>::noun, body})};
}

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
    compare(name, type_of<Value>, address_of(first), address_of(second));
  }

 private:
  using Bytes = std::span<const std::byte>;

  bool full() const { return found_.size() >= most_; }

  /// An asset is state only through the colliders that use it.
  void compare(const char* /*name*/, const std::vector<AssetRecord>& /*first*/,
               const std::vector<AssetRecord>& /*second*/) {}

  template <class Item>
  void compare(const char* name, const std::vector<Item>& first, const std::vector<Item>& second) {
    merge(
        name, type_of<Item>, std::as_bytes(std::span(first)), std::as_bytes(std::span(second)),
        [](const std::byte* item) { return key_of(value_at<Item>(item)); },
        [](const std::byte* item) { return subject_of(value_at<Item>(item)); });
  }

  /// Compares the items that have the same key: records by their fields, and others by number.
  void merge(const char* name, const ValueType& type, Bytes first, Bytes second,
             PairKey (*key_at)(const std::byte*), Subject (*subject_at)(const std::byte*)) {
    while (!full() && !(first.empty() && second.empty())) {
      const bool from_first =
          second.empty() || (!first.empty() && key_at(first.data()) < key_at(second.data()));
      const std::byte* const least = (from_first ? first : second).data();
      const auto take_run = [&](Bytes& items) {
        std::size_t count = 0;
        for (; !items.empty() && key_at(items.data()) == key_at(least); ++count) {
          items = items.subspan(type.size);
        }
        return count;
      };
      const std::byte* const records[] = {first.data(), second.data()};
      const std::size_t in_first = take_run(first);
      const std::size_t in_second = take_run(second);
      subject_ = subject_at(least);
      if (type.kind != ValueKind::Record) {
        compare(name, in_first, in_second);
      } else if (in_first > 0 && in_second > 0) {
        compare(name, type, records[0], records[1]);
      } else {
        compare("exists", in_first > 0, in_second > 0);
      }
    }
    subject_ = {};
  }

  void compare(const char* name, const ValueType& type, const std::byte* first,
               const std::byte* second) {
    if (type.kind == ValueKind::Record) {
      for (const Field& field : type.fields().all()) {
        compare(field.name, *field.type, first + field.offset, second + field.offset);
      }
    } else if (type.kind == ValueKind::List) {
      compare_colliders(name, *type.item, type.items_of(first), type.items_of(second));
    } else if (!full() && !type.same(first, second)) {
      found_.push_back(
          {subject_.body, subject_.name, name, text_of(type, first), text_of(type, second)});
    }
  }

  /// They are the only list inside a record that is compared.
  void compare_colliders(const char* name, const ValueType& type, Bytes first, Bytes second) {
    assert(&type == &type_of<BodyPlan::Part>);
    compare(name, first.size() / type.size, second.size() / type.size);
    const std::string body = subject_.name;
    for (std::size_t place = 0; place < std::min(first.size(), second.size()); place += type.size) {
      const std::uint16_t number = value_at<BodyPlan::Part>(&first[place]).info.part;
      subject_.name = fill_in("{} collider {}", {body, number});
      compare(name, type, &first[place], &second[place]);
    }
    subject_.name = body;
  }

  std::size_t most_;
  std::vector<SnapshotDifference> found_;
  Subject subject_;
};

}  // namespace
}  // namespace plumb::snapshot

namespace plumb {

Result<std::vector<SnapshotDifference>> diff_snapshots(std::span<const std::byte> first,
                                                       std::span<const std::byte> second,
                                                       std::size_t most) {
  using namespace snapshot;
  const FloatMode mode;
  Result<SnapshotContents> a = read_snapshot(first);
  if (!a) return Error{a.error().code, fill_in("first: {}", {a.error().message})};
  Result<SnapshotContents> b = read_snapshot(second);
  if (!b) return Error{b.error().code, fill_in("second: {}", {b.error().message})};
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
