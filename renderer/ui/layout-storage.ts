/**
 * Storage for layouts. A reload restores this page's own layout, whatever other browser tabs have
 * saved, and a new page starts from the latest that any tab saved.
 */
export const layoutStorage = {
  getItem: (name: string) => sessionStorage.getItem(name) ?? localStorage.getItem(name),
  setItem(name: string, value: string): void {
    try {
      sessionStorage.setItem(name, value)
      localStorage.setItem(name, value)
    } catch {
      // Unsent text may have used up the quota, and it matters more than a layout.
    }
  },
  removeItem(name: string): void {
    sessionStorage.removeItem(name)
    localStorage.removeItem(name)
  },
}
