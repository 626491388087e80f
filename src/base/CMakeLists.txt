target_sources(plumb_core PRIVATE
  abort.cpp buffer.cpp hash.cpp page_store.cpp paged_table.cpp slots.cpp spelling.cpp team.cpp
  text.cpp thread_pool.cpp)
