import type { StateStorage } from 'zustand/middleware'

/** Ignores a failed write, so that text beyond the browser's quota is still kept in memory. */
export function ignoringQuotaErrors(storage: Storage): StateStorage {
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
