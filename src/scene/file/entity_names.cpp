#include "scene/file/entity_names.hpp"

#include <algorithm>

#include "scene/file/spelling.hpp"
#include "scene/file/values.hpp"
#include "scene/text.hpp"

namespace plumb::scene {

EntityNames::EntityNames(const Contents& contents) : contents_(&contents) {
  for (std::uint32_t node = 0; node < contents.entity_count; ++node) {
    if (const auto& name = contents.records[node].name) entries_.emplace_back(name->text, node);
  }
  std::ranges::sort(entries_);
}

std::uint32_t EntityNames::find(const Value& name) const {
  if (name.failed() || !expect(name, Kind::String, "the name of an entity")) return no_index;
  const auto found = std::ranges::equal_range(entries_, name.string(), {}, &Entry::first);
  if (found.size() == 1) return found.front().second;
  const std::string quoted = in_quotes(name.string());
  if (found.empty()) {
    name.refuse("no entity is named " + quoted + ". " + advice_on_missing(name.string()));
  } else {
    const auto place = [&](const Entry& entry) {
      return name.at(contents_->records[entry.second].token).path();
    };
    name.refuse(with_commas(found.size()) + " entities are named " + quoted + ", such as " +
                place(found[0]) + " and " + place(found[1]) + ". Give each a name of its own.");
  }
  return no_index;
}

std::string EntityNames::advice_on_missing(std::string_view name) const {
  for (std::size_t node = contents_->entity_count; node < contents_->records.size(); ++node) {
    const std::optional<Name>& own = contents_->records[node].name;
    if (own && own->text == name) return "That name is in a prefab, which is not in the scene.";
  }
  // Comparing spellings takes time in proportion to the product of their lengths.
  constexpr std::size_t longest_compared = 200;
  std::vector<std::string_view> names;
  for (const Entry& entry : entries_) {
    if (entry.first.size() <= longest_compared) names.push_back(entry.first);
  }
  if (const auto meant = likely_meant(name, names))
    return "Did you mean " + in_quotes(*meant) + "?";
  return R"(Give an entity with a collider that "name".)";
}

}  // namespace plumb::scene
