/**
 * For a layout: a reload gets this page's own back, whatever other tabs of the browser have done,
 * and a new page starts from the last that any of them saved.
 */
export const lastingStorage = {
  getItem: (name: string) => sessionStorage.getItem(name) ?? localStorage.getItem(name),
  setItem(name: string, value: string): void {
    try {
      sessionStorage.setItem(name, value)
      localStorage.setItem(name, value)
    } catch {
      // Drafts may have used up the quota, and they matter more.
    }
  },
  removeItem(name: string): void {
    sessionStorage.removeItem(name)
    localStorage.removeItem(name)
  },
}
