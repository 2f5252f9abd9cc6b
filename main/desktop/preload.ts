import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '#app/api.ts';

const bridge: Bridge = {
  request: (name, ...args) => ipcRenderer.invoke('request', name, args),
  on(name, listener) {
    const forward = (_: unknown, event: Parameters<typeof listener>[0]): void => listener(event);
    ipcRenderer.on(`event ${name}`, forward);
    return () => void ipcRenderer.off(`event ${name}`, forward);
  },
  pathOf: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('castline', bridge);
