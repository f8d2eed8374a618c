import type { StateStorage } from 'zustand/middleware'

/** A text beyond the browser's quota is still kept for as long as the page is. */
export function lenient(storage: Storage): StateStorage {
  return {
    getItem: (name) => storage.getItem(name),
    removeItem: (name) => storage.removeItem(name),
    setItem(name, value) {
      try {
        storage.setItem(name, value)
      } catch {
        storage.removeItem(name)
      }
    },
  }
}
