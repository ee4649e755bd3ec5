#!/bin/sh
exec /opt/Afterimage/afterimage "$@"
