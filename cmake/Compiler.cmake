# Gives one of our own targets the warnings, and the floating-point rules that the same bits
# depend on. They follow the caller's flags, so they win over them.
function(plumb_compile_rules target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
endfunction()
