import { create } from 'zustand'
import { showPage } from '../projects/navigation'

/** What the settings page is filtered by. It is cleared when the page is left. */
export const useSettingsFilter = create(() => '')

export function setSettingsFilter(filter: string): void {
  useSettingsFilter.setState(filter, true)
}

export function showSetting(project: string, key: string): void {
  setSettingsFilter(key)
  showPage(project, 'settings')
}
