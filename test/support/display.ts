import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Gives the windows a display of their own on Linux, and returns what stops it. */
export default async function startDisplay() {
  if (process.platform !== 'linux') return () => {};
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(server, 'spawn');
  const [number] = await once(server.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  delete process.env.WAYLAND_DISPLAY;
  return () => void server.kill();
}
