target_sources(plumb_core PRIVATE
  checks.cpp contents.cpp diff.cpp fresh_contacts.cpp reader.cpp snapshot.cpp writer.cpp)
