import type { MenuItemConstructorOptions } from 'electron'
import type { MenuEntry, MenuRole, NativeMenu } from '#contract/menu'

type Item = MenuItemConstructorOptions

interface Options {
  isMac: boolean
  choose: (command: string) => void
}

/** Fields handle these keys themselves, so the menu only shows them. */
const EDITING_ROLES: MenuRole[] = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll']

/** In place of Electron's own, such as Ctrl+W and Ctrl+M, which belong to the terminals. */
const ROLE_KEYS: Partial<Record<MenuRole, string>> = { quit: 'Ctrl+Shift+Q' }

export function menuTemplate(menus: NativeMenu['menus'], options: Options): Item[] {
  return menus.map(({ name, label, groups }) => ({
    label,
    // With these roles, macOS adds the list of windows to the Window menu, and a search field to
    // Help.
    ...(options.isMac && (name === 'window' || name === 'help') && { role: name }),
    submenu: groups.flatMap((entries, index): Item[] => [
      ...(index > 0 ? [{ type: 'separator' } as const] : []),
      ...entries.map((entry) => itemFor(entry, options)),
    ]),
  }))
}

function itemFor(entry: MenuEntry, { isMac, choose }: Options): Item {
  if ('role' in entry) {
    if (isMac) return entry
    if (EDITING_ROLES.includes(entry.role)) return { ...entry, registerAccelerator: false }
    return { ...entry, accelerator: ROLE_KEYS[entry.role] ?? '' }
  }

  const { command, label, key, isEnabled } = entry
  return {
    id: command,
    label,
    enabled: isEnabled,
    accelerator: key === null ? undefined : `${isMac ? 'Cmd' : 'Ctrl+Shift'}+${key}`,
    // The page listens for its keys, as it must in a browser.
    registerAccelerator: false,
    click: () => choose(command),
  }
}
