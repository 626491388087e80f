#pragma once

// The characters' canonical state: its share of an image, of a snapshot and of the hash.

#include <span>
#include <vector>

#include "plumb/result.hpp"
#include "state/tables.hpp"

namespace plumb {

struct BodyImage;

struct CharactersImage {
  std::vector<Character> list;
  std::vector<BodyPairKey> touches;
};

/// Both lists ascend.
CharactersImage capture_characters(const Characters& characters);

/// After the bodies, and before any pair is made.
void build_characters(Tables& tables, const CharactersImage& image);

/// The rules that every world keeps. `bodies` ascend by id, and have passed their checks.
Status check_characters(std::span<const Character> characters, std::span<const BodyImage> bodies);

/// Each step writes them all, so nothing is kept from one hash to the next. With none it is 0.
std::uint64_t hash_characters(const Characters& characters);

}  // namespace plumb
