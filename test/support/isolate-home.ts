import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// No test may fall back on the real user's Claude folder or archive.
const home = mkdtempSync(join(tmpdir(), 'afterimage-home-'));
Object.assign(process.env, { HOME: home, USERPROFILE: home, XDG_DATA_HOME: join(home, 'data') });
delete process.env.CLAUDE_CONFIG_DIR;
afterAll(() => rmSync(home, { recursive: true, force: true }));
