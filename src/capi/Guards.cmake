# Makes `target` export every function that `HEADERS` declare. One that returns a status is exported
# through a guard, which catches the exception that wasm_heap.cpp throws when memory runs out. They
# are in assembly because C++ exceptions would add their run-time library and clean-up code.
# A module whose calls can nest has a `STACK_VARIABLE`: where the innermost one's stack began.
function(plumb_export_guarded target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" STACK_VARIABLE HEADERS)
  list(TRANSFORM arg_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/plumb/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_HEADERS})
  set(text "")
  foreach(header IN LISTS arg_HEADERS)
    file(READ ${header} more)
    string(APPEND text "${more}")
  endforeach()
  set(stack_top "i32.const __stack_high")
  if(arg_STACK_VARIABLE)
    set(stack_top "i32.const 0\n  i32.load ${arg_STACK_VARIABLE}")
  endif()
  string(REGEX MATCHALL "[A-Za-z0-9_*]+ plumb_[a-z0-9_]+\\([^)]*" declarations "${text}")

  foreach(declaration IN LISTS declarations)
    string(REGEX MATCH "(.*) (plumb_[a-z0-9_]+)\\((.*)" _ "${declaration}")
    set(name ${CMAKE_MATCH_2})
    if(NOT CMAKE_MATCH_1 STREQUAL "PlumbStatus")
      list(APPEND plain _${name})
      continue()
    endif()

    string(REPLACE "," ";" types "${CMAKE_MATCH_3}")
    list(TRANSFORM types STRIP)
    list(TRANSFORM types REPLACE "^float .*" f32)
    list(TRANSFORM types REPLACE "^double .*" f64)
    list(TRANSFORM types REPLACE "^u?int64_t .*" i64)
    list(TRANSFORM types REPLACE ".+ .+" i32)
    list(LENGTH types count)
    list(JOIN types ", " types)
    math(EXPR error "${count} - 1")
    set(arguments "")
    foreach(index RANGE ${error})
      string(APPEND arguments "local.get ${index}\n    ")
    endforeach()

    string(APPEND guards "
  .functype ${name} (${types}) -> (i32)
  .export_name guarded_${name}, ${name}
  .globl guarded_${name}
guarded_${name}:
  .functype guarded_${name} (${types}) -> (i32)
  call plumb_guard_begin
  try i32
    ${arguments}call ${name}
  catch plumb_shortage
    local.get ${error}
    call plumb_guard_caught
  end_try
  end_function
")
  endforeach()

  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/guards.cpp.in guards.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/guards.cpp)
  target_compile_options(${target} PRIVATE -mexception-handling)
  list(JOIN plain "," plain)
  target_link_options(${target} PRIVATE --no-entry -sEXPORTED_FUNCTIONS=${plain})
endfunction()
