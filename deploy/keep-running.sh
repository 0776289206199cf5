#!/bin/sh
# Run a command, and after a failure run it again, backing off from 5 s to 10 minutes.
# Docker's own back-off stops at one minute, and Discord resets the token of a bot that logs in 1,000 times in a day.
pause=5
trap 'kill "$child" 2>/dev/null; wait "$child"; exit 0' TERM INT
while :; do
    started=$(date +%s)
    "$@" &
    child=$!
    wait "$child"
    status=$?
    case $status in 0 | 78) exit $status ;; esac # Stopped on purpose, or by a bad setting that a restart would not fix.
    [ $(($(date +%s) - started)) -lt 3600 ] || pause=5
    echo "Exited with status $status; starting again in $pause s" >&2
    sleep $pause &
    child=$!
    wait "$child"
    pause=$((pause < 300 ? pause * 2 : 600))
done
