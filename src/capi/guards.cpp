// What a WebAssembly module exports in place of each function that returns a status: a guard, which
// catches the exception that wasm_heap.cpp throws when memory runs out. The guards are in assembly
// because C++ exceptions would add their run-time library and clean-up code.

// A module whose calls can nest names a variable that holds where the innermost one's stack began.
#ifdef PLUMB_STACK_VARIABLE
#define PLUMB_STACK_TOP "i32.const 0\n i32.load " PLUMB_STACK_VARIABLE
#else
#define PLUMB_STACK_TOP "i32.const __stack_high"
#endif

#define PLUMB_PASS(index) "local.get " #index "\n"

// clang-format off
#define PLUMB_GUARD(name, types, arguments, error)      \
  ".functype " name " (" types ") -> (i32)\n"           \
  ".export_name guarded_" name ", " name "\n"           \
  ".globl guarded_" name "\n"                           \
  "guarded_" name ":\n"                                 \
  ".functype guarded_" name " (" types ") -> (i32)\n"   \
  "call plumb_guard_begin\n"                            \
  "try i32\n" arguments "call " name "\n"               \
  "catch plumb_shortage\n" error "call plumb_guard_caught\n" \
  "end_try\n"                                           \
  "end_function\n"

asm(R"(
  .tagtype plumb_shortage
plumb_shortage:
  .globaltype __stack_pointer, i32
  .functype plumb_guard_begin () -> ()
  .functype plumb_guard_recover (i32) -> (i32)

  .text
  .globl plumb_guard_abandon
plumb_guard_abandon:
  .functype plumb_guard_abandon () -> ()
  throw plumb_shortage
  end_function

# The abandoned functions never gave their stack back.
plumb_guard_caught:
  .functype plumb_guard_caught (i32) -> (i32)
  )" PLUMB_STACK_TOP R"(
  global.set __stack_pointer
  local.get 0
  call plumb_guard_recover
  end_function
)"
#include PLUMB_GUARDED_EXPORTS
);
// clang-format on
