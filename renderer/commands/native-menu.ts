import i18next, { t } from 'i18next'
import type { MenuEntry, NativeMenu } from '#contract/menu'
import { onEvent, request } from '../bridge/client'
import { useApp } from '../projects/app-store'
import { useProjects } from '../projects/project-store'
import { onSelectionChange } from '../projects/selection-store'
import { useDeliveryOffers } from '../review/delivery-offers'
import { appKeyName, isMac } from '../ui/keyboard'
import type { Context } from './command'
import { menuLayout, type Slot } from './menu-layout'
import { commands, getContext, isCommandId, isDialogOpen, labelOf, runCommand } from './registry'

/** A busy run changes the stores many times a second, and the menu hardly ever. */
const SETTLE_MS = 100

/** Gives the desktop its menus, in the interface's language, and runs what is chosen there. */
export function followNativeMenu(): void {
  let sent: string | undefined
  let timer: number | undefined

  function send() {
    timer = undefined
    const context = getContext()
    if (context?.app.host !== 'desktop') return
    const menu = describeMenu(context)
    const text = JSON.stringify(menu)
    if (text !== sent) void request('menu.set', menu)
    sent = text
  }
  function sendSoon() {
    timer ??= window.setTimeout(send, SETTLE_MS)
  }

  useApp.subscribe(sendSoon)
  useProjects.subscribe(sendSoon)
  useDeliveryOffers.subscribe(sendSoon)
  onSelectionChange(sendSoon)
  i18next.on('languageChanged', sendSoon)
  onEvent((event) => {
    if (event.type !== 'menu.chosen' || isDialogOpen()) return
    if (isCommandId(event.command)) runCommand(event.command)
  })
}

function describeMenu(context: Context): NativeMenu {
  return {
    menus: menuLayout(isMac).map(([name, groups]) => ({
      name,
      label: t(`menu.names.${name}`),
      groups: groups.map((slots) => slots.map((slot) => describeEntry(slot, context))),
    })),
  }
}

function describeEntry(slot: Slot, context: Context): MenuEntry {
  if (typeof slot !== 'string') return { role: slot.role, label: t(`menu.roles.${slot.role}`) }
  const { key, offer } = commands[slot]
  return {
    command: slot,
    label: labelOf(slot),
    key: key ? appKeyName(key) : null,
    isEnabled: offer(context).blocked === undefined,
  }
}
