import {
  ChevronDown,
  ChevronUp,
  Columns2,
  Maximize2,
  Minimize2,
  PanelRightClose,
  Search,
  Trash2,
} from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TerminalView } from '#contract/project'
import { isDrafting } from '../drafts/draft-rules'
import type { Selected } from '../projects/selection'
import { serveTask } from '../tasks/fleet-controls'
import { resumeTask } from '../tasks/task-actions'
import { isUnderWay, nextStep } from '../tasks/task-rules'
import { Button, IconButton } from '../ui/button'
import { appKeyLabel } from '../ui/keyboard'
import { closeTerminal, foldTerminals, toggleSplit } from './terminal-actions'
import { focusTerminal, setSearching, toggleMaximized, useTerminalPane } from './terminal-store'
import { draftOfTerminal, leadOfTerminal, taskOfTerminal } from './terminal-task'

interface Props {
  selected: Selected
  terminal: TerminalView
  isSplit: boolean
  isFolded: boolean
}

export function TerminalToolbar({ selected, terminal, isSplit, isFolded }: Props) {
  const { t } = useTranslation()
  const isMaximized = useTerminalPane((state) => state.isMaximized)
  const { project } = selected
  const { path } = project.view
  const { id, kind, change, task: served } = terminal
  const task = taskOfTerminal(project, terminal)
  const step = task && nextStep(task)
  const draft = draftOfTerminal(project, terminal)

  function closeLabel() {
    if (kind === 'server') return t('agents.endServer')
    return t(kind === 'shell' ? 'terminals.closeShell' : 'terminals.closeTab')
  }

  function whyNotClose() {
    if (draft && isDrafting(draft)) return t('draft.stopFirst')
    const owner = task ?? leadOfTerminal(project, terminal)
    return owner && isUnderWay(owner) ? t('blocked.stopFirst') : undefined
  }

  return (
    <div className="toolbar">
      {task && change !== null && step && step !== 'answer' && (
        <Button
          label={t(`task.next.${step}`)}
          onPress={() => resumeTask({ project: path, change, task: task.id })}
        />
      )}
      {kind === 'server' && change !== null && served !== null && (
        <Button
          label={t(terminal.live ? 'agents.openAddress' : 'agents.serve')}
          onPress={() => serveTask({ project: path, change, task: served })}
        />
      )}
      <IconButton
        icon={Search}
        label={t('terminals.search')}
        keys={appKeyLabel('search')}
        onPress={() => setSearching(true)}
      />
      <IconButton
        icon={isSplit ? PanelRightClose : Columns2}
        label={t(isSplit ? 'terminals.unsplit' : 'terminals.split')}
        keys={appKeyLabel('split')}
        onPress={() => toggleSplit(selected)}
      />
      <IconButton
        icon={Trash2}
        label={closeLabel()}
        blocked={whyNotClose()}
        onPress={() => closeTerminal(path, id)}
      />
      <IconButton
        icon={isMaximized ? Minimize2 : Maximize2}
        label={isMaximized ? t('terminals.restore') : t('terminals.fill')}
        keys={appKeyLabel('fillWindow')}
        onPress={() => toggleMaximized(id)}
      />
      {!selected.change?.spawned && !isMaximized && (
        <IconButton
          icon={isFolded ? ChevronUp : ChevronDown}
          label={t(isFolded ? 'terminals.unfold' : 'terminals.fold')}
          onPress={() => (isFolded ? focusTerminal(id) : foldTerminals(selected))}
        />
      )}
    </div>
  )
}
