import { SquareTerminal } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { showView } from '../projects/navigation'
import type { TaskRef } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { findExecutorTerminal } from '../projects/selection'
import { select } from '../projects/selection-store'
import { focusTerminal } from '../terminals/terminal-store'
import { Button } from '../ui/button'

/** Opens the terminal of a lead's executor, once it has one. */
export function ExecutorButton({ at }: { at: TaskRef }) {
  const { t } = useTranslation()
  const view = useProjects((state) => state.loaded[at.project]?.view)
  const terminal = view && findExecutorTerminal(view, at.change, at.task)?.id
  if (terminal === undefined) return null

  function show(tab: string) {
    showView(at, 'board')
    select(at.project, { terminal: tab })
    focusTerminal(tab)
  }

  return (
    <Button
      icon={SquareTerminal}
      label={t('assignment.showExecutor')}
      onPress={() => show(terminal)}
    />
  )
}
