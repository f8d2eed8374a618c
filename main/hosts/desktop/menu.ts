import { isDeepStrictEqual } from 'node:util'
import { app, BrowserWindow, Menu, Tray } from 'electron'
import type { NativeMenu } from '#contract/menu'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import { Emitter } from '../../system/lifecycle'
import { VERSION } from '../../system/version'
import { appIcon } from './icon'
import { menuTemplate } from './menu-template'

const isMac = process.platform === 'darwin'

/**
 * A minimal menu until the page sends its own. Electron's default would take Ctrl+R, Ctrl+W and
 * more from the terminals.
 */
export function installMenu(): void {
  const quit = {
    role: 'quit',
    label: inEnglish(msg('desktop.quit')),
  } as const
  const menus: NativeMenu['menus'] = [{ name: 'app', label: 'Wavedeck', groups: [[quit]] }]
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menus, { isMac, choose() {} })))
}

/** The menu bar that the page describes, and the tray. Both stay when the window is closed. */
export class AppMenu {
  private shown: NativeMenu['menus'] = []
  private readonly chosen = new Emitter<string>()

  /** Fires with the id of one of the page's commands. */
  readonly onDidChoose = this.chosen.event

  constructor(
    private readonly showWindow: () => void,
    private readonly translate: (message: Message) => string,
  ) {
    app.setAboutPanelOptions({ applicationName: 'Wavedeck', applicationVersion: VERSION })
  }

  set({ menus }: NativeMenu): void {
    const isSameLayout = isDeepStrictEqual(labelsOf(menus), labelsOf(this.shown))
    this.shown = menus
    // A new menu bar would close the menu that the user has open.
    if (isSameLayout) return this.enableEntries()
    const choose = (command: string) => void this.choose(command)
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menus, { isMac, choose })))
  }

  /** The tray icon shows that agents are still working while the window is closed. */
  createTray(): Tray {
    const tray = new Tray(appIcon().resize({ width: 20, height: 20 }))
    tray.setToolTip('Wavedeck')
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: this.translate(msg('desktop.openWindow')), click: this.showWindow },
        { label: this.translate(msg('desktop.quit')), click: () => app.quit() },
      ]),
    )
    tray.on('click', this.showWindow)
    return tray
  }

  private enableEntries(): void {
    const menu = Menu.getApplicationMenu()
    for (const entry of this.shown.flatMap(({ groups }) => groups.flat())) {
      if (!('command' in entry)) continue
      const item = menu?.getMenuItemById(entry.command)
      if (item) item.enabled = entry.isEnabled
    }
  }

  /** On macOS the menus stay when the window is closed. Any command then brings it back. */
  private async choose(command: string): Promise<void> {
    const [window] = BrowserWindow.getAllWindows()
    this.showWindow()
    if (!window) return
    // The page cannot tell that the user acted, and only a user's gesture may open a file picker.
    await window.webContents.executeJavaScript('', true)
    this.chosen.fire(command)
  }
}

function labelsOf(menus: NativeMenu['menus']): string[] {
  return menus.flatMap((menu) => [menu, ...menu.groups.flat()]).map(({ label }) => label)
}
