import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { hashSource } from './electron/archive/code-stamp.ts';

// The oldest runtimes supported, which share one JavaScript engine: Node 26, and Electron 41 for the window.
const node = 'node26';
const chrome = 'chrome146';

// The licences of the bundled libraries ship beside them.
const license = { fileName: 'licenses.md' };

export default defineConfig({
  main: {
    define: {
      'process.env.AFTERIMAGE_CODE_STAMP': JSON.stringify(hashSource(process.cwd())),
      // Optional native helpers of `ws`, which works without them.
      'process.env.WS_NO_BUFFER_UTIL': 'true',
      'process.env.WS_NO_UTF_8_VALIDATE': 'true',
    },
    build: {
      target: node,
      license,
      rolldownOptions: {
        input: {
          main: 'electron/main/main.ts',
          utility: 'electron/main/utility.ts',
          cli: 'electron/cli/cli.ts',
          worker: 'electron/ingest/worker.ts',
        },
        output: {
          // Flat, so that any chunk finds `worker.js` and `utility.js` beside itself.
          chunkFileNames: '[name]-[hash].js',
          // V8 compiles a hot loop against a module's `const` as a constant, and cannot against a `var`.
          topLevelVar: false,
        },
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
      license,
      minify: true,
      chunkSizeWarningLimit: 5000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
