#!/bin/sh
# Runs a compiler's command only as far as tells the build which headers the file reads.
exec "$@" -E -dM
