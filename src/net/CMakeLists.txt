# The protocol knows no world, so the fuzzer and the WebAssembly are built from it alone.
add_library(plumb_net_protocol OBJECT exchange.cpp packet.cpp protocol.cpp)
plumb_compile_rules(plumb_net_protocol)
target_compile_options(plumb_net_protocol PRIVATE -fno-exceptions -fno-rtti)
target_include_directories(plumb_net_protocol PUBLIC ${PROJECT_SOURCE_DIR}/src)

# It throws nothing, but keeps the build's own setting so that a game's exception may pass through.
add_library(plumb_net STATIC session.cpp $<TARGET_OBJECTS:plumb_net_protocol>)
add_library(plumb::net ALIAS plumb_net)
plumb_compile_rules(plumb_net)
target_include_directories(plumb_net PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(plumb_net PUBLIC plumb::core)

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  add_executable(plumb_net_wasm wasm.cpp)
  plumb_compile_rules(plumb_net_wasm)
  plumb_standalone_wasm(plumb_net_wasm)
  set_target_properties(plumb_net_wasm PROPERTIES
    OUTPUT_NAME plumb-net RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(plumb_net_wasm PRIVATE plumb_net_protocol)
  target_link_options(plumb_net_wasm PRIVATE --no-entry)
  foreach(target plumb_net_protocol plumb_net_wasm)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti $<$<CONFIG:Release>:-Os>)
  endforeach()
endif()
