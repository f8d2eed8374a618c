import { t } from 'i18next'
import type { Problem } from '#contract/problem'
import { closeDialog } from '../dialogs/dialog-store'
import { dismissNotice } from '../ui/notice-store'
import type { WayOut } from '../ui/way-out'
import { commands, getContext, labelOf, runCommand, type CommandId } from './registry'
import { REMEDIES } from './remedies'

export function wayOutOf({ remedy }: Problem): WayOut | undefined {
  const known = typeof remedy === 'object' ? REMEDIES[remedy.key] : undefined
  if (known === undefined) return undefined
  const { advice, command } = known ?? {}
  return { remedy: advice && t(`advice.${advice}`), button: command && buttonFor(command) }
}

function buttonFor(command: CommandId): WayOut['button'] {
  const context = getContext()
  return {
    label: labelOf(command),
    blocked: context ? commands[command].offer(context).blocked : undefined,
    onPress() {
      closeDialog()
      dismissNotice()
      runCommand(command)
    },
  }
}
