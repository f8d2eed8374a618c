import { useDefaultLayout } from 'react-resizable-panels'
import { layoutStorage } from './layout-storage'

/** Panes come and go with the view and the app, and come back at the size that the user gave them. */
export function useSavedLayout(id: string, panelIds: string[]) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    panelIds,
    storage: layoutStorage,
  })
  return { defaultLayout, onLayoutChanged }
}
