import { Globe, ListChecks, SquareTerminal, Wrench } from 'lucide-react'
import type { ComponentProps } from 'react'
import { Tab, type PressEvent } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TerminalView } from '#contract/project'
import { DraftIcon } from '../drafts/draft-icon'
import type { Selected } from '../projects/selection'
import { agentName } from '../roles/agent-names'
import { TaskIcon } from '../tasks/state-icon'
import { focusTerminal } from './terminal-store'
import { draftOfTerminal, leadOfTerminal, taskOfTerminal } from './terminal-task'

/** All tabs share one panel, which React Aria would go on naming after the first. */
export const TERMINAL_PANEL_ID = 'terminal-panel'

interface Props {
  selected: Selected
  terminal: TerminalView
}

export function TerminalTab({ id, selected, terminal }: Props & { id: string }) {
  return (
    <Tab
      id={id}
      className="terminal-tab"
      render={(props) => (
        <div {...(props as ComponentProps<'div'>)} aria-controls={TERMINAL_PANEL_ID} />
      )}
      ref={id === selected.terminal?.id ? scrollIntoView : undefined}
      onPress={({ pointerType }: PressEvent) => pointerType !== 'virtual' && focusTerminal(id)}
    >
      <TerminalLabel selected={selected} terminal={terminal} />
    </Tab>
  )
}

export function TerminalLabel({ selected, terminal }: Props) {
  const { t } = useTranslation()
  const task = taskOfTerminal(selected.project, terminal)
  const draft = draftOfTerminal(selected.project, terminal)
  const isOfOtherChange = terminal.change !== null && terminal.change !== selected.change?.name

  function icon() {
    if (draft) return <DraftIcon draft={draft} />
    if (terminal.kind === 'checks') return <ListChecks />
    if (terminal.kind === 'server') return <Globe />
    if (terminal.kind === 'executor') return <Wrench />
    return task ? <TaskIcon task={task} /> : <SquareTerminal />
  }

  function draftTitle() {
    const title = draft ? t(`draft.title.${draft.stage}`) : t('terminals.draft')
    const { designer } = terminal
    return designer ? t('assignment.designerTab', { title, agent: agentName(designer) }) : title
  }

  function executorTitle() {
    const executor = leadOfTerminal(selected.project, terminal)?.assignment.delegatesTo
    return executor
      ? t('assignment.executorTab', { agent: agentName(executor) })
      : t('roles.names.executor')
  }

  /** They are counted as they were opened, since a clean checkout's own number means nothing to the user. */
  function checksTitle() {
    const all = selected.terminals.filter(({ kind }) => kind === 'checks')
    return t('terminals.checks', { number: all.indexOf(terminal) + 1 })
  }

  function title() {
    if (terminal.kind === 'checks') return checksTitle()
    if (terminal.kind === 'draft') return draftTitle()
    if (terminal.kind === 'executor') return executorTitle()
    if (terminal.task === null) return t('terminals.shell')
    if (terminal.kind === 'shell') return t('terminals.shellIn', { task: terminal.task })
    if (terminal.kind === 'server') return t('agents.server', { task: terminal.task })
    return terminal.task
  }

  return (
    <>
      {icon()}
      <span className="truncate">{title()}</span>
      {isOfOtherChange && <small>{terminal.change}</small>}
      {!task && !draft && !terminal.live && terminal.kind !== 'checks' && (
        <small>{t(terminal.kind === 'executor' ? 'assignment.idle' : 'terminals.ended')}</small>
      )}
    </>
  )
}

function scrollIntoView(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}
