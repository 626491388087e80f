target_sources(plumb_core PRIVATE
  abort.cpp buckets.cpp buffer.cpp hash.cpp page_store.cpp paged_table.cpp radix_sort.cpp
  slots.cpp spelling.cpp team.cpp text.cpp thread_pool.cpp)
