#!/bin/sh
app=$(dirname "$(readlink -f "$0")")
ELECTRON_RUN_AS_NODE=1 exec "$app/afterimage-window" "$app/resources/app.asar/bin/afterimage.js" "$@"
