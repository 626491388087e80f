#pragma once

namespace plumb {

struct Joints {
  template <class Visit>
  void for_each_table(const Visit& /*visit*/) {}
};

}  // namespace plumb
