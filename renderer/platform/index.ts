import { type Bridge, type Desktop, portMessage } from '#shared/desktop.ts';
import type { Port } from '#shared/rpc.ts';
import { connectSocket, saveFile, savePdf } from './browser.ts';
import { createClient } from './client.ts';

const bridge = (window as { afterimage?: Bridge }).afterimage;

function connectWindow(): Promise<Port> {
  return new Promise((resolve) => {
    window.addEventListener('message', function receive({ source, data, ports: [port] }): void {
      if (source !== window || data !== portMessage || !port) return;
      window.removeEventListener('message', receive);
      resolve({
        send: (message) => port.postMessage(message),
        onMessage(listener): void {
          port.onmessage = (event): void => listener(event.data);
        },
        onClose: (listener) => port.addEventListener('close', listener),
      });
    });
    bridge?.connect();
  });
}

function platform(): Desktop['platform'] {
  if (navigator.userAgent.includes('Mac')) return 'mac';
  return navigator.userAgent.includes('Windows') ? 'windows' : 'linux';
}

export const { call, subscribe, connection } = createClient(bridge ? connectWindow : connectSocket);

export const desktop: Desktop = {
  kind: bridge ? 'electron' : 'browser',
  platform: platform(),
  copyText: (text) => navigator.clipboard.writeText(text),
  saveFile: bridge?.saveFile ?? saveFile,
  savePdf: bridge?.savePdf ?? savePdf,
  native: bridge?.native,
};
