import { randomUUID } from 'node:crypto';
import { BrowserWindow, session } from 'electron';

/** Prints a page in a hidden window that runs no script and can load nothing else. */
export async function renderPdf(html: string): Promise<Buffer> {
  const isolated = session.fromPartition(randomUUID());
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
  };
  isolated.protocol.handle('app', () => new Response(html, { headers }));
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: isolated, sandbox: true, javascript: false },
  });
  try {
    await window.loadURL('app://print/');
    return await window.webContents.printToPDF({ printBackground: true, preferCSSPageSize: true });
  } finally {
    window.destroy();
    isolated.protocol.unhandle('app');
  }
}
