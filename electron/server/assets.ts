import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { lookup } from 'mrmime';
import { packageFolder } from '#bin/runtimes.js';

/** Monaco sets inline styles and starts workers. Nothing may come from, or go to, another origin. */
const contentSecurityPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export interface Asset {
  status: number;
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer> | string;
}

/** A file of the built interface, for the window and the browser alike. */
export async function readAsset(pathname: string): Promise<Asset> {
  // The path is not decoded: built files have plain names, and an escape cannot become a separator.
  const name = pathname === '/' ? 'index.html' : posix.normalize(`/${pathname.replaceAll('\\', '/')}`);
  try {
    return {
      status: 200,
      body: await readFile(join(packageFolder, 'out/renderer', name)),
      headers: {
        'content-type': lookup(name) ?? 'application/octet-stream',
        'content-security-policy': contentSecurityPolicy,
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'no-referrer',
      },
    };
  } catch {
    return { status: 404, headers: { 'content-type': 'text/plain' }, body: 'Not found.' };
  }
}
