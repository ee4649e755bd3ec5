#!/bin/sh
contents=$(cd "$(dirname "$(readlink -f "$0")")/../.." && pwd)
ELECTRON_RUN_AS_NODE=1 exec "$contents/MacOS/Afterimage" "$contents/Resources/app.asar/bin/afterimage.js" "$@"
