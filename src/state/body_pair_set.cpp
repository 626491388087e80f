#include "state/body_pair_set.hpp"

#include "base/hash.hpp"
#include "base/sort.hpp"

namespace plumb {

void BodyPairSet::link(Slot added, BodyId id) {
  const Slot next = first_link(id);
  links_.edit(added) = {.body = id, .next = next};
  if (next != no_slot) links_.edit(next).previous = added;
  first_links_.assign(static_cast<std::uint32_t>(id), added);
}

void BodyPairSet::unlink(Slot removed) {
  const Link old = std::exchange(links_.edit(removed), {});
  if (old.next != no_slot) links_.edit(old.next).previous = old.previous;
  if (old.previous != no_slot) {
    links_.edit(old.previous).next = old.next;
  } else if (old.next != no_slot) {
    first_links_.assign(static_cast<std::uint32_t>(old.body), old.next);
  } else {
    first_links_.erase(static_cast<std::uint32_t>(old.body));
  }
}

void BodyPairSet::insert(BodyPairKey key) {
  const Slot slot = free_slots_.empty() ? links_.size() / 2 : free_slots_.pop_back();
  links_.grow_to(2 * slot + 2);
  slot_by_key_.insert(key, slot);
  link(2 * slot, first_body(key));
  link(2 * slot + 1, second_body(key));
  digest_.edit() += hash_bytes(&key, sizeof(key), 0);
}

void BodyPairSet::erase(BodyPairKey key) {
  const Slot slot = slot_by_key_.find(key);
  slot_by_key_.erase(key);
  unlink(2 * slot);
  unlink(2 * slot + 1);
  free_slots_.push_back(slot);
  digest_.edit() -= hash_bytes(&key, sizeof(key), 0);
}

void BodyPairSet::change(std::span<const BodyPairKey> added, std::span<const BodyPairKey> removed) {
  for (const BodyPairKey key : removed) erase(key);
  for (const BodyPairKey key : added) insert(key);
}

std::vector<BodyPairKey> BodyPairSet::keys() const {
  std::vector<BodyPairKey> keys;
  for (Slot link = 0; link < links_.size(); link += 2) {
    if (links_[link].body == BodyId::None) continue;
    keys.push_back(body_pair_key(links_[link].body, links_[link + 1].body));
  }
  sort_items(keys);
  return keys;
}

}  // namespace plumb
