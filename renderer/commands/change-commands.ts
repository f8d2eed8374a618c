import { t } from 'i18next'
import { Archive, ArrowDownToLine, FilePlus2, Gauge, Pencil, Sparkles, Trash2 } from 'lucide-react'
import type { Stage } from '#contract/progress'
import { useDeliveryOffers } from '../review/delivery-offers'
import { changeActions } from '../workflow/change-actions'
import { stageActions } from '../workflow/stage-actions'
import { onShownChange, type Command } from './command'

function onStage(stage: Stage, label: () => string): Command['offer'] {
  return onShownChange(
    (at, { workflow }) =>
      stageActions(at, workflow, stage).find((action) => action.label === label()) ?? {
        blocked: t('changes.isArchived'),
      },
  )
}

export const changeCommands = {
  draftProposal: { icon: Sparkles, offer: onStage('specify', () => t('stages.draft')) },
  draftPlan: { icon: Sparkles, offer: onStage('plan', () => t('stages.draft')) },
  scoreChange: { icon: Gauge, offer: onStage('checklist', () => t('stages.score')) },
  archiveChange: { icon: Archive, offer: onStage('archive', () => t('stages.archive')) },
  sync: {
    icon: ArrowDownToLine,
    offer: () => useDeliveryOffers.getState().sync ?? { blocked: t('commands.needs.work') },
  },
  addDelta: {
    icon: FilePlus2,
    offer: onShownChange((at, change) => changeActions(at, change).addDelta),
  },
  renameChange: {
    icon: Pencil,
    offer: onShownChange((at, change) => changeActions(at, change).rename),
  },
  deleteChange: {
    icon: Trash2,
    offer: onShownChange((at, change) => changeActions(at, change).remove),
  },
} satisfies Record<string, Command>
