#include "kinds/characters/state/checks.hpp"

#include "math/vector.hpp"

namespace plumb::characters {
namespace {

/// A little under the cosine, so that a slope of just that angle passes, and never a wall's 0.
float least_normal_y(float degrees) {
  return max(static_cast<float>(cos(double{degrees * (pi / 180)})) - 1e-4f, 0.02f);
}

}  // namespace

void check_options(Check& check, CharacterDesc options) {
  options.position = {};
  check_fields(check, options);
}

void adopt_options(Character& character, const CharacterDesc& options) {
  CharacterDesc& own = character.options;
  const BodyId id = own.id;
  keep(options, own);
  own.id = id;
  const float climb = own.max_slope_climb;
  character.slopes = {least_normal_y(climb), least_normal_y(own.min_slope_slide),
                      least_normal_y(0.5f * climb)};
}

void adopt_state(Character& character, const CharacterState& state) {
  keep(state, character.state);
  if (!state.grounded) character.state.ground_body = BodyId::None;
}

}  // namespace plumb::characters
