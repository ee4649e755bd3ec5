import { existsSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

// The oldest runtimes supported: Node 22 for the command line, Electron 41 for the window.
const node = 'node22';
const chrome = 'chrome146';

export default defineConfig({
  main: {
    // Optional native helpers of `ws`, which works without them.
    define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
    build: {
      target: node,
      rolldownOptions: {
        input: {
          main: 'electron/main/main.ts',
          utility: 'electron/main/utility.ts',
          cli: 'electron/cli/cli.ts',
          ...(existsSync('electron/ingest/worker.ts') && { worker: 'electron/ingest/worker.ts' }),
        },
        // Flat, so that any chunk finds `worker.js` and `utility.js` beside itself.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      target: node,
      // A sandboxed preload script cannot be an ES module.
      rolldownOptions: {
        input: 'electron/preload/preload.ts',
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      target: chrome,
      minify: true,
      chunkSizeWarningLimit: 5000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
