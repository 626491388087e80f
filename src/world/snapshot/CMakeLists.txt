target_sources(plumb_core PRIVATE
  asset_record.cpp checks.cpp contact_checks.cpp contents.cpp diff.cpp field_table.cpp fresh_contacts.cpp reader.cpp snapshot.cpp writer.cpp)
