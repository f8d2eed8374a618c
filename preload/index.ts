import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { EVENT_CHANNEL, REQUEST_CHANNEL } from './contract/channels'
import type { Bridge } from './contract/wire'

declare const window: Record<'localStorage' | 'sessionStorage', { key(index: number): unknown }>

const bridge: Bridge = {
  request: (method, params) => ipcRenderer.invoke(REQUEST_CHANNEL, method, params),
  pathOf: (file) => webUtils.getPathForFile(file),
  onEvent(listener) {
    // Electron's own event object holds `ipcRenderer`, which the page must never reach.
    const forward = (_source: unknown, event: unknown) => listener(event)
    ipcRenderer.on(EVENT_CHANNEL, forward)
    return () => ipcRenderer.off(EVENT_CHANNEL, forward)
  },
}

contextBridge.exposeInMainWorld('wavedeck', bridge)

// The first read of a storage waits for the main process, which is free now and loads the engine next.
for (const storage of [window.localStorage, window.sessionStorage]) storage.key(0)
