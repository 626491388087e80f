#!/bin/sh
# Runs a compiler's command only as far as tells the build which headers the file reads.
case " $* " in
  *" -emit-pch "*) exec "$@" ;; # clang-tidy reads this one's output.
  *) exec "$@" -E -dM -Wno-unused-command-line-argument ;;
esac
