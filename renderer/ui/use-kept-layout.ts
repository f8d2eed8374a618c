import { useDefaultLayout } from 'react-resizable-panels'
import { lastingStorage } from './lasting-storage'

/** Panes come and go with the view and the app, and come back at the size that the user gave them. */
export function useKeptLayout(id: string, panelIds: string[]) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    panelIds,
    storage: lastingStorage,
  })
  return { defaultLayout, onLayoutChanged }
}
