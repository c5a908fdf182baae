#!/bin/sh
# Stands in for a browser's program, since a driver cannot be told to start it in a network namespace.
exec ip netns exec "$GLOOM_NAMESPACE" "$GLOOM_PROGRAM" "$@"
