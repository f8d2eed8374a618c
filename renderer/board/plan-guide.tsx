import { Plus, SquareTerminal } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { openDialog } from '../dialogs/dialog-store'
import { ImportButton } from '../import/import-button'
import { isSpawned } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { openShell } from '../terminals/terminal-actions'
import { Button } from '../ui/button'
import { CopyButton } from '../ui/copy-button'

export function PlanGuide({ project, change }: { project: string; change?: ChangeView }) {
  const { t } = useTranslation()
  // If a terminal tab exists, the terminal pane already offers to open a shell.
  const canOpenShell = useProjects((state) =>
    state.loaded[project]?.view.terminals.every(isSpawned),
  )
  const sample = t('guide.sample')

  return (
    <div className="plan-guide">
      <div>
        <h2>{change ? t('guide.noPlan', { change: change.name }) : t('guide.noChanges')}</h2>
        <p className="secondary">{t(change ? 'guide.about' : 'guide.start')}</p>
        {!change && (
          <div className="button-row">
            <Button
              icon={Plus}
              variant="primary"
              label={t('newChange.title')}
              onPress={() => openDialog({ kind: 'newChange', project })}
            />
            <ImportButton project={project} />
            {canOpenShell && (
              <Button
                icon={SquareTerminal}
                label={t('terminals.openShell')}
                onPress={() => openShell(project, null)}
              />
            )}
          </div>
        )}
      </div>
      <figure>
        <figcaption>
          <code className="truncate">{change?.planFile ?? t('guide.file')}</code>
          <CopyButton text={sample} />
        </figcaption>
        <pre tabIndex={0}>{sample}</pre>
      </figure>
    </div>
  )
}
