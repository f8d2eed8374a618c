import { ArrowDownToLine } from 'lucide-react'
import { useCallback, useEffect, useState, type MouseEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { useConnection } from '../bridge/connection-store'
import { useApp } from '../projects/app-store'
import { useProjects } from '../projects/project-store'
import { select } from '../projects/selection-store'
import { Button } from '../ui/button'
import { dismissNotice } from '../ui/notice-store'
import { useTheme, type Theme } from '../ui/theme'
import { SearchBar } from './search-bar'
import { TerminalMenu, type Position } from './terminal-menu'
import { focusTerminal, setSearching, useTerminalPane } from './terminal-store'
import { palettes } from './xterm/appearance'
import { drawWithGpu } from './xterm/gpu'
import { Viewer, type TerminalRef } from './xterm/viewer'

interface Props extends TerminalRef {
  /** The side of a split that the toolbar and the keys do not act on. */
  isBack?: boolean
}

/** A visible terminal. Mounting attaches it, and unmounting detaches it. */
export function TerminalScreen({ project, terminal, isBack = false }: Props) {
  const { t } = useTranslation()
  const [viewer, setViewer] = useState<Viewer | null>(null)
  const [isScrolledUp, setScrolledUp] = useState(false)
  const [menuAt, setMenuAt] = useState<Position | null>(null)
  const searchRequests = useTerminalPane((state) => (isBack ? 0 : state.searchRequests))

  const mount = useCallback(
    (container: HTMLDivElement) => {
      const created = new Viewer({ project, terminal }, container, setScrolledUp)
      setViewer(created)
      return () => {
        created.dispose()
        setSearching(false)
      }
    },
    [project, terminal],
  )
  const theme = useTerminalTheme({ project, terminal })
  useViewerSettings(viewer, terminal, theme)

  function onFocus() {
    // A tab that was shown by default becomes the selected one once the user types in it.
    select(project, { terminal })
    // A notice would cover the prompt.
    dismissNotice()
  }

  function openMenu(event: MouseEvent) {
    event.preventDefault()
    setMenuAt({ left: event.clientX, top: event.clientY })
  }

  function jumpToBottom() {
    viewer?.xterm.scrollToBottom()
    focusTerminal(terminal)
  }

  return (
    <div className="terminal-view" style={{ background: palettes[theme].background }}>
      <div ref={mount} className="terminal-screen" onContextMenu={openMenu} onFocus={onFocus} />
      {viewer && searchRequests > 0 && (
        <SearchBar viewer={viewer} theme={theme} requests={searchRequests} />
      )}
      {viewer && menuAt && (
        <TerminalMenu xterm={viewer.xterm} position={menuAt} onClose={() => setMenuAt(null)} />
      )}
      {isScrolledUp && (
        <div className="terminal-jump">
          <Button icon={ArrowDownToLine} label={t('terminals.toBottom')} onPress={jumpToBottom} />
        </div>
      )}
    </div>
  )
}

/**
 * Agents' programs draw with colours of their own, chosen for a dark background, which no palette
 * changes. So their terminals stay dark in the light theme.
 */
function useTerminalTheme({ project, terminal }: TerminalRef): Theme {
  const theme = useTheme()
  const kind = useProjects(
    ({ loaded }) => loaded[project]?.view.terminals.find(({ id }) => id === terminal)?.kind,
  )
  return kind === 'agent' || kind === 'draft' || kind === 'executor' ? 'dark' : theme
}

/** Keeps a viewer in step with the connection, the preferences and requests for focus. */
function useViewerSettings(viewer: Viewer | null, terminal: string, theme: Theme): void {
  const isConnected = useConnection() === 'connected'
  const mayUseGpu = useApp((state) => state.view?.preferences.terminalRenderer === 'auto')
  const wantsFocus = useTerminalPane((state) => state.wantsFocus === terminal)

  useEffect(() => viewer?.setTheme(theme), [viewer, theme])
  // The renderers differ in cell size, so this comes before the attachment, which measures.
  useEffect(
    () => (viewer && mayUseGpu ? drawWithGpu(viewer.xterm) : undefined),
    [viewer, mayUseGpu],
  )
  useEffect(() => (isConnected ? viewer?.attach() : undefined), [viewer, isConnected])
  useEffect(() => {
    if (!viewer || !wantsFocus) return
    // A menu or a tab that asked for this takes the focus back as it closes or is pressed.
    const frame = requestAnimationFrame(() => {
      viewer.xterm.focus()
      focusTerminal(null)
    })
    return () => cancelAnimationFrame(frame)
  }, [viewer, wantsFocus])
}
