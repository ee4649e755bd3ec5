import type { Desktop } from '#shared/desktop.ts';
import type { Port } from '#shared/rpc.ts';

export function connectSocket(): Promise<Port | 'refused'> {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws')));
    socket.onopen = (): void =>
      resolve({
        send: (message) => socket.send(message),
        onMessage: (listener) => socket.addEventListener('message', ({ data }) => listener(data)),
        onClose: (listener) => socket.addEventListener('close', listener),
      });
    // A WebSocket does not say why it failed; a plain request does.
    socket.onerror = (): void => {
      fetch('.', { method: 'HEAD' }).then(({ status }) => (status === 403 ? resolve('refused') : reject()), reject);
    };
  });
}

export const saveFile: Desktop['saveFile'] = async ({ name, mime, content }) => {
  const href = URL.createObjectURL(new Blob([content], { type: mime }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
};

export const savePdf: Desktop['savePdf'] = ({ html }) =>
  new Promise((resolve) => {
    const frame = document.createElement('iframe');
    frame.sandbox.add('allow-same-origin', 'allow-modals');
    frame.style.cssText = 'position: fixed; visibility: hidden';
    frame.srcdoc = html;
    frame.onload = (): void => {
      frame.contentWindow?.addEventListener('afterprint', () => setTimeout(() => frame.remove()));
      frame.contentWindow?.print();
      resolve(null);
    };
    document.body.append(frame);
  });
