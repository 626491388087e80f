#pragma once

// A character is a kinematic capsule that is never awake, and one record here. Its position, size,
// layers and user data are its body's, and count for nothing in the record.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/paged_table.hpp"
#include "plumb/character.hpp"
#include "state/body_pair.hpp"

namespace plumb::characters {

/// The least y of a normal for each way of standing on it. Derived from the options.
struct SlopeLimits {
  float walk = 0;
  float hold = 0;    ///< Not ground, but it does not slide.
  float crease = 0;  ///< For the line along which two steep faces hold it between them.
};

struct Character {
  struct Fields;

  CharacterDesc options;
  CharacterState state;
  Position trail;    ///< Where the last step or teleport left it. Triggers see the way from there.
  float weight = 0;  ///< N, with which it pressed on a dynamic ground in the last step.
  SlopeLimits slopes;
};

struct Characters {
  struct Entry {
    BodyId id;
    Slot slot;
  };

  PagedTable<Character, 4> records;  ///< With no gaps, in no order.
  PagedList<BodyPairKey> touches;    ///< As last reported, so a body of one may be gone. Ascending.
  PagedList<Entry> by_id;            ///< Derived. Ascending.

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, records, touches, by_id);
  }

  /// Where the id is in `by_id`, or would be.
  std::uint32_t place_of(BodyId id) const {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(by_id, id, {}, &Entry::id) -
                                      by_id.begin());
  }

  Slot find(BodyId id) const {
    const std::uint32_t place = place_of(id);
    return place < by_id.size() && by_id[place].id == id ? by_id[place].slot : no_slot;
  }

  /// There must be one.
  const Character& operator[](BodyId id) const { return records[find(id)]; }
  Character& edit(BodyId id) { return records.edit(find(id)); }

  void insert(const Character& character) {
    const Entry entry{character.options.id, records.size()};
    const std::uint32_t place = place_of(entry.id);
    records.push_back(character);
    by_id.push_back(entry);
    for (std::uint32_t index = by_id.size() - 1; index > place; --index) {
      by_id.edit(index) = by_id[index - 1];
    }
    by_id.edit(place) = entry;
  }

  void erase(BodyId id) {
    const Slot slot = find(id);
    const Character last = records.pop_back();
    if (slot < records.size()) {
      records.edit(slot) = last;
      by_id.edit(place_of(last.options.id)).slot = slot;
    }
    for (std::uint32_t index = place_of(id); index + 1 < by_id.size(); ++index) {
      by_id.edit(index) = by_id[index + 1];
    }
    by_id.pop_back();
  }
};

struct CharactersImage {
  std::vector<Character> list;
  std::vector<BodyPairKey> touches;
};

}  // namespace plumb::characters
