target_sources(plumb_scene PRIVATE entities.cpp runners.cpp scripts.cpp)

# A second module, so that a player of a game without the runner does not download it.
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  target_compile_options(plumb_scene PRIVATE
    -fno-exceptions -fno-rtti "$<$<CONFIG:Release>:-Os;-flto>")
  plumb_wasm_module(plumb_runner_wasm plumb-runner)
  target_compile_definitions(plumb_runner_wasm PRIVATE PLUMB_STACK_VARIABLE="plumb_guard_stack")
  target_sources(plumb_runner_wasm PRIVATE wasm_host.cpp)
  target_link_libraries(plumb_runner_wasm PRIVATE plumb::scene)
endif()
