import { Plus, SquareTerminal } from 'lucide-react'
import { TabList, TabPanel, Tabs, type Key } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { formatReason } from '../locales/format'
import type { Selected } from '../projects/selection'
import { Button, IconButton } from '../ui/button'
import { appKeyLabel } from '../ui/keyboard'
import { attempt } from '../ui/notice-store'
import { WithCode } from '../ui/with-code'
import { showSavedOutput, taskWithoutTab } from './saved-output'
import { useSplit } from './split-store'
import { openShellFor, showTab } from './terminal-actions'
import { TerminalScreens } from './terminal-screens'
import { useTerminalPane } from './terminal-store'
import { TERMINAL_PANEL_ID, TerminalTab } from './terminal-tab'
import { TerminalToolbar } from './terminal-toolbar'
import './terminals.css'

interface Props {
  selected: Selected
  /** Only the row of tabs is drawn. */
  isFolded?: boolean
}

export function TerminalPane({ selected, isFolded = false }: Props) {
  const { t } = useTranslation()
  const isMaximized = useTerminalPane((state) => state.isMaximized)
  const split = useSplit(selected)
  const { project, task, terminals, terminal } = selected
  const { path } = project.view
  if (!terminal && selected.change?.spawned) return <NoAgentTab selected={selected} />
  if (!terminal) return <NoTerminals selected={selected} />

  function onSelectionChange(key: Key) {
    const tab = terminals.find(({ id }) => id === key)
    if (tab) showTab(path, tab)
  }

  const shellHint = task?.worktree
    ? t('terminals.newShellInTask', { task: task.id })
    : t('terminals.newShellInCheckout')

  return (
    <section
      className="terminals"
      aria-label={t('terminals.label')}
      data-filling={isMaximized && !isFolded}
      data-folded={isFolded || undefined}
    >
      <Tabs
        key={path}
        className="pane"
        selectedKey={terminal.id}
        onSelectionChange={onSelectionChange}
      >
        <div className="terminal-bar">
          <TabList className="terminal-tabs" aria-label={t('terminals.label')}>
            {terminals.map((tab) => (
              <TerminalTab key={tab.id} id={tab.id} selected={selected} terminal={tab} />
            ))}
          </TabList>
          <IconButton
            icon={Plus}
            label={t('terminals.newShell')}
            hint={shellHint}
            keys={appKeyLabel('newShell')}
            onPress={() => openShellFor(selected)}
          />
          <TerminalToolbar
            selected={selected}
            terminal={terminal}
            isSplit={split !== undefined}
            isFolded={isFolded}
          />
        </div>
        <TabPanel
          id={terminal.id}
          className="terminal-panel"
          render={(props) => <div {...props} id={TERMINAL_PANEL_ID} />}
        >
          {!isFolded && <TerminalScreens selected={selected} terminal={terminal} split={split} />}
        </TabPanel>
      </Tabs>
    </section>
  )
}

function NoTerminals({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  return (
    <section className="terminals" aria-label={t('terminals.label')} data-folded>
      <div className="terminal-bar">
        <p className="terminal-hint truncate">{t('terminals.empty')}</p>
        <Button
          icon={SquareTerminal}
          label={t('terminals.openShell')}
          onPress={() => openShellFor(selected)}
        />
      </div>
    </section>
  )
}

function NoAgentTab({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  const ended = taskWithoutTab(selected)
  return (
    <section className="terminals empty" aria-label={t('terminals.label')}>
      <h2>{t(ended ? 'agents.closed' : 'agents.notStarted')}</h2>
      <p>{selected.task && <WithCode text={formatReason(selected.task.reason)} />}</p>
      {ended && (
        <Button
          icon={SquareTerminal}
          label={t('agents.showOutput')}
          onPress={() => attempt(() => showSavedOutput(ended))}
        />
      )}
    </section>
  )
}
