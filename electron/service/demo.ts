import type { demoMethods } from '#shared/api/demo.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof demoMethods> = {
  async 'demo.open'(context) {
    const { writeDemo } = await import('#electron/demo/demo.ts');
    const demo = writeDemo(context.dataFolder);
    await context.attach(demo.root, []);
    return demo;
  },
};
