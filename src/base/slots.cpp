#include "base/slots.hpp"

#include <algorithm>
#include <vector>

#include "base/team.hpp"

namespace plumb {
namespace {

/// Returns the end of what it wrote.
Slot* list_bits(std::uint64_t word, std::uint32_t index, Slot* out) {
  for (; word != 0; word &= word - 1) {
    *out++ = index * 64 + static_cast<Slot>(std::countr_zero(word));
  }
  return out;
}

}  // namespace

void SlotSet::list_shared(const SlotSet& other, Buffer<Slot>& out) const {
  out.clear();
  const std::uint32_t word_count = std::min(words_.size(), other.words_.size());
  for (std::uint32_t index = 0; index < word_count; ++index) {
    const std::uint64_t word = words_[index] & other.words_[index];
    if (word == 0) continue;
    out.reserve(out.size() + 64);
    out.resize(static_cast<std::size_t>(list_bits(word, index, out.end()) - out.begin()));
  }
}

void SlotSet::list_shared(const SlotSet& other, Buffer<Slot>& out, Team& team) const {
  constexpr std::uint32_t parts = 32;
  const std::uint32_t word_count = std::min(words_.size(), other.words_.size());
  if (!team.shares(word_count, 2 * parts)) return list_shared(other, out);
  const auto first_word = [&](std::uint32_t part) { return word_count * part / parts; };
  std::uint32_t starts[parts + 1] = {};
  for (std::uint32_t part = 0; part < parts; ++part) {
    starts[part + 1] = starts[part];
    for (std::uint32_t index = first_word(part); index < first_word(part + 1); ++index) {
      starts[part + 1] += static_cast<Slot>(std::popcount(words_[index] & other.words_[index]));
    }
  }
  out.clear();
  out.resize(starts[parts]);
  team.for_each(parts, 1, [&](std::uint32_t begin, std::uint32_t end, std::uint32_t /*worker*/) {
    Slot* next = out.data() + starts[begin];
    for (std::uint32_t index = first_word(begin); index < first_word(end); ++index) {
      next = list_bits(words_[index] & other.words_[index], index, next);
    }
  });
}

template <class Key>
std::uint32_t BasicSlotMap<Key>::home_of(Key key) const {
  std::uint64_t mixed = (key ^ *salt_) * 0x9E3779B97F4A7C15ULL;
  mixed = (mixed ^ (mixed >> 32U)) * 0x9E3779B97F4A7C15ULL;
  return static_cast<std::uint32_t>(mixed >> 32U) & (entries_.size() - 1);
}

template <class Key>
std::uint32_t BasicSlotMap<Key>::place_of(Key key) const {
  std::uint32_t place = home_of(key);
  while (entries_[place].slot != no_slot && entries_[place].key != key) {
    place = (place + 1) & (entries_.size() - 1);
  }
  return place;
}

template <class Key>
Slot BasicSlotMap<Key>::find(Key key) const {
  return entries_.empty() ? no_slot : entries_[place_of(key)].slot;
}

template <class Key>
void BasicSlotMap<Key>::insert(Key key, Slot slot) {
  assert(find(key) == no_slot);
  if (2 * (size() + 1) > entries_.size()) double_capacity();
  entries_.edit(place_of(key)) = {.key = key, .slot = slot};
  ++count_.edit();
}

template <class Key>
void BasicSlotMap<Key>::assign(Key key, Slot slot) {
  if (find(key) == no_slot) return insert(key, slot);
  entries_.edit(place_of(key)).slot = slot;
}

template <class Key>
void BasicSlotMap<Key>::erase(Key key) {
  assert(find(key) != no_slot);
  const std::uint32_t wrap = entries_.size() - 1;
  std::uint32_t hole = place_of(key);
  // Later entries move up into the hole, unless that would put them before their home.
  for (std::uint32_t next = (hole + 1) & wrap; entries_[next].slot != no_slot;
       next = (next + 1) & wrap) {
    if (((next - home_of(entries_[next].key)) & wrap) < ((next - hole) & wrap)) continue;
    entries_.edit(hole) = entries_[next];
    hole = next;
  }
  entries_.edit(hole) = {};
  --count_.edit();
}

template <class Key>
void BasicSlotMap<Key>::double_capacity() {
  const std::vector<Entry> old(entries_.begin(), entries_.end());
  entries_.clear();
  entries_.grow_to(std::max(64U, 2 * static_cast<std::uint32_t>(old.size())));
  // An address is as good as unknown to others, and no result depends on where an entry lies.
  salt_.edit() = reinterpret_cast<std::uintptr_t>(entries_.data()) * 0x9E3779B97F4A7C15ULL;
  for (const Entry& entry : old) {
    if (entry.slot != no_slot) entries_.edit(place_of(entry.key)) = entry;
  }
}

template class BasicSlotMap<std::uint32_t>;
template class BasicSlotMap<std::uint64_t>;

}  // namespace plumb
