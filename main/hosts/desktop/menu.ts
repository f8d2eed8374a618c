import { isDeepStrictEqual } from 'node:util'
import { app, BrowserWindow, Menu, Tray } from 'electron'
import type { HostWords, NativeMenu } from '#contract/menu'
import { Emitter } from '../../system/lifecycle'
import { VERSION } from '../../system/version'
import { appIcon } from './icon'
import { menuTemplate } from './menu-template'

const isMac = process.platform === 'darwin'

/** For a page that never got as far as giving its own. */
const FIRST_WORDS: HostWords = {
  openWindow: 'Open Wavedeck',
  quit: 'Quit Wavedeck',
  quitQuestion: 'Agents are still working.',
  quitDetail: 'If you stop them, their work is kept.',
  keepWorking: 'Keep working',
  stopAndQuit: 'Stop all and quit',
  cancel: 'Cancel',
  chooseFolder: 'Open a repository',
  cannotOpen: 'Wavedeck could not open that.',
}

/** Until the page gives its menus. Electron's default would take Ctrl+R, Ctrl+W and more from the terminals. */
export function installMenu(): void {
  const quit = { role: 'quit', label: FIRST_WORDS.quit } as const
  const menus: NativeMenu['menus'] = [{ name: 'app', label: 'Wavedeck', groups: [[quit]] }]
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menus, { isMac, choose() {} })))
}

/** The menu bar and the tray, as the page words them. They outlast the page. */
export class AppMenu {
  words = FIRST_WORDS
  reasons: NativeMenu['reasons'] = {}
  private shown: NativeMenu['menus'] = []
  private readonly chosen = new Emitter<string>()

  /** Fires with the id of one of the page's commands. */
  readonly onDidChoose = this.chosen.event

  constructor(private readonly showWindow: () => void) {
    app.setAboutPanelOptions({ applicationName: 'Wavedeck', applicationVersion: VERSION })
  }

  set({ menus, words, reasons }: NativeMenu): void {
    const isSameLayout = isDeepStrictEqual(labelsOf(menus), labelsOf(this.shown))
    this.words = words
    this.reasons = reasons
    this.shown = menus
    // A new menu bar would close the menu that the user has open.
    if (isSameLayout) return this.enableEntries()
    const choose = (command: string) => void this.choose(command)
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menus, { isMac, choose })))
  }

  /** The sign that agents are at work with the window closed. */
  createTray(): Tray {
    const tray = new Tray(appIcon().resize({ width: 20, height: 20 }))
    tray.setToolTip('Wavedeck')
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: this.words.openWindow, click: this.showWindow },
        { label: this.words.quit, click: () => app.quit() },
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
