#!/usr/bin/env node
await import(new URL('../out/main/cli.js', import.meta.url).href);
