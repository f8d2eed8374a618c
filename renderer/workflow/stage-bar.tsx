import { Check, Circle, CircleDot, X } from 'lucide-react'
import { Button, MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { stageSchema, type Stage } from '#contract/progress'
import type { Workflow } from '#contract/workflow'
import type { ChangeRef } from '../projects/project'
import { MenuEntry, MenuPopover } from '../ui/menu'
import { currentStage, stageActions } from './stage-actions'
import './workflow.css'

const icons = { pending: Circle, in_progress: CircleDot, completed: Check, failed: X }

interface Props {
  at: ChangeRef
  workflow: Workflow
}

export function StageBar({ at, workflow }: Props) {
  const { t } = useTranslation()
  return (
    <div className="stage-bar" role="group" aria-label={t('stages.label')}>
      {stageSchema.options.map((stage) => (
        <Step key={stage} at={at} workflow={workflow} stage={stage} />
      ))}
    </div>
  )
}

function Step({ at, workflow, stage }: Props & { stage: Stage }) {
  const { t } = useTranslation()
  const status = workflow.stages[stage]
  const isCurrent = stage === currentStage(workflow)
  const Icon = isCurrent && status === 'pending' ? CircleDot : icons[status]
  const name = t(`stages.name.${stage}`)
  const label = t('stages.step', { stage: name, status: t(`stages.status.${status}`) })

  return (
    <MenuTrigger>
      <Button
        className="stage"
        aria-label={label}
        aria-current={isCurrent && 'step'}
        data-status={status}
      >
        <Icon>
          <title>{label}</title>
        </Icon>
        <span>{name}</span>
      </Button>
      <MenuPopover>
        {stageActions(at, workflow, stage).map(({ onPress, ...entry }) => (
          <MenuEntry key={entry.label} {...entry} onAction={onPress} />
        ))}
      </MenuPopover>
    </MenuTrigger>
  )
}
