import { method } from './method.ts';

/** What each session of the demo shows. */
export const STORIES = {
  stalePatch: 'A patch against an old calculateTotal',
  lostRule: '"Use tabs" is lost in a compaction, then broken',
  cacheBreak: 'A pause, a new MCP server and a change of model each break the cache',
  memoryWritten: 'A note that says npm is saved',
  memoryMisled: 'The note sends the model to npm after the move to pnpm',
  memoryMisledAgain: 'It does so again',
  memoryPassed: 'With memory off, the model runs pnpm',
  healthy: 'Nothing goes wrong',
} as const;

export type Story = keyof typeof STORIES;

export interface Demo {
  /** Its Claude folder. */
  root: string;
  workspaces: { shop: string; storefront: string };
  sessions: Record<Story, string>;
}

export const demoMethods = {
  /** Writes the demo if it is not there, and lists its sessions until the service closes. */
  'demo.open': method<Demo>()({}),
};
