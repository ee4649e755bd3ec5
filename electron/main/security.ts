import { app, protocol, session, shell } from 'electron';
import { readAsset } from '#electron/server/assets.ts';

export const pageUrl = 'app://afterimage/';

function openInBrowser(url: string): void {
  if (/^https?:\/\//.test(url)) void shell.openExternal(url);
}

/** Call before the application is ready. */
export function confinePages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => {
      if (event.url.split('#')[0] !== pageUrl) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      openInBrowser(url);
      return { action: 'deny' };
    });
  });
  // The spell checker would download dictionaries.
  app.on('session-created', (created) => {
    created.setSpellCheckerLanguages([]);
    created.setSpellCheckerEnabled(false);
  });
}

export function servePage(): void {
  protocol.handle('app', async ({ url }) => {
    const { body, ...init } = await readAsset(new URL(url).pathname);
    return new Response(body, init);
  });
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionRequestHandler((_contents, permission, reply) => reply(isAllowed(permission)));
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
}
