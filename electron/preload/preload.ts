import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from 'electron';
import { type Bridge, type DesktopEvent, type DesktopRequest, type OpenRequest, portMessage } from '#shared/desktop.ts';

declare const window: { postMessage(data: string, origin: string, transfer: unknown[]): void };

async function ask<Result>(request: DesktopRequest, argument?: unknown): Promise<Result> {
  const { result, error } = await ipcRenderer.invoke('request', request, argument);
  if (error !== undefined) throw new Error(error);
  return result;
}

function on<Value>(name: DesktopEvent, listener: (event: IpcRendererEvent, value: Value) => void): () => void {
  ipcRenderer.on(name, listener);
  return () => void ipcRenderer.off(name, listener);
}

on('port', ({ ports }) => window.postMessage(portMessage, '/', ports));

const bridge: Bridge = {
  connect: () => ask('connect'),
  saveFile: (file) => ask('saveFile', file),
  savePdf: (page) => ask('savePdf', page),
  native: {
    chooseFolder: () => ask('chooseFolder'),
    chooseTranscript: () => ask('chooseTranscript'),
    openInEditor: (path) => ask('openInEditor', path),
    reveal: (path) => ask('reveal', path),
    pathOfFile: (file) => webUtils.getPathForFile(file as File),
    setTheme: (theme) => ask('setTheme', theme),
    setMenu: (items) => ask('setMenu', items),
    onCommand: (listener) => on<string>('command', (_event, id) => listener(id)),
    onOpen(listener): () => void {
      async function drain(): Promise<void> {
        for (const request of await ask<OpenRequest[]>('takeOpenRequests')) listener(request);
      }
      void drain();
      return on('open', drain);
    },
  },
};

contextBridge.exposeInMainWorld('afterimage', bridge);
