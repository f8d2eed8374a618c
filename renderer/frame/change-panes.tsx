import { useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { Group, Panel, Separator } from 'react-resizable-panels'
import { BoardPane } from '../board/board-pane'
import type { Selected } from '../projects/selection'
import { setFolded, useIsFolded } from '../terminals/fold-store'
import { TerminalPane } from '../terminals/terminal-pane'
import { useTerminalPane } from '../terminals/terminal-store'
import { useSavedLayout } from '../ui/use-saved-layout'

/** A change's view, above its terminals. */
export function ChangePanes({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  const { change, view, terminal } = selected
  const isFolded = useIsFolded(selected)
  const rows = useSavedLayout('rows', isFolded ? ['change'] : ['change', 'terminals'])
  const hasBar = terminal !== undefined || (change !== undefined && view === 'board')

  // Whatever asks for a terminal, such as a key or a waiting task, brings the pane up.
  const isAskedFor = useTerminalPane(
    ({ wantsFocus, isMaximized, searchRequests }) =>
      wantsFocus === terminal?.id || isMaximized || searchRequests > 0,
  )
  useEffect(() => {
    if (isAskedFor && isFolded && terminal) setFolded(selected, false)
  })

  return (
    <div className="pane">
      <Group className="change-rows" orientation="vertical" {...rows}>
        <Panel id="change" minSize={140}>
          <BoardPane selected={selected} />
        </Panel>
        {!isFolded && (
          <>
            <Separator className="divider" aria-label={t('board.resize')} />
            <Panel id="terminals" defaultSize="36%" minSize={120}>
              <TerminalPane selected={selected} />
            </Panel>
          </>
        )}
      </Group>
      {isFolded && hasBar && <TerminalPane selected={selected} isFolded />}
    </div>
  )
}
