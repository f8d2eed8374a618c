import { app, dialog, nativeTheme, session, type BrowserWindow, type Tray } from 'electron'
import Store from 'electron-store'
import type { Screen } from '#contract/last-screen'
import { msg, type Message } from '#contract/message'
import { render } from '#contract/messages/languages'
import { languageOf } from '#contract/messages/render'
import { wavedeckHome } from '../../system/home'
import { errorMessage } from '../../system/problem'
import { Workspace } from '../workspace/workspace'
import { chooseFolder } from './choose-folder'
import { installCommand } from './command-launcher'
import { connectPage } from './connect-page'
import { captureScreen, keepScreen } from './last-screen/keep'
import type { LaunchRequest } from './launch-arguments'
import { LocalEngines } from './local-engines'
import { AppMenu } from './menu'
import { Notifier } from './notifier'
import { cancelPick, pickElement } from './preview/pick'
import { createWindow } from './window'

/** The desktop app's lifecycle. The window may close and reopen while the engines keep running. */
export class DesktopApp {
  private readonly engines = new LocalEngines()
  private readonly menu = new AppMenu(
    () => this.showWindow(),
    (message) => this.translate(message),
  )
  private readonly workspace: Workspace
  /** What the window showed as it closed, until it is known whether the app ends with it. */
  private closingScreen: Screen | undefined
  private hasLaunched = false
  private tray: Tray | undefined
  private isAsking = false
  private isEnding = false

  constructor(private window: BrowserWindow) {
    const store = new Store({ cwd: wavedeckHome(), name: 'preferences', clearInvalidConfig: true })
    this.workspace = new Workspace({
      kind: 'desktop',
      storage: { read: () => ({ ...store.store }), write: (state) => store.set(state) },
      connect: (root, caller) => this.engines.connect(root, caller),
      chooseFolder: () =>
        chooseFolder(this.translate(msg('desktop.chooseFolder')), this.workspace.view()),
      installCommand,
      preview: { pick: pickElement, cancel: cancelPick },
      menu: this.menu,
    })
    if (!window.isDestroyed()) this.adopt(window)
    const followTheme = () => (nativeTheme.themeSource = this.workspace.view().preferences.theme)
    followTheme()
    this.workspace.onDidChange(followTheme)
    new Notifier(this.workspace, {
      isFocused: () => !this.window.isDestroyed() && this.window.isFocused(),
      show: () => this.showWindow(),
      translate: (message) => this.translate(message),
    })

    app.on('activate', () => this.showWindow())
    app.on('window-all-closed', () => void this.stayOrEnd())
    app.on('before-quit', (event) => {
      event.preventDefault()
      void this.askToQuit()
    })
    for (const signal of ['SIGTERM', 'SIGINT'] as const) {
      // Electron turns this signal into a quit, whose confirmation nobody would answer. Node
      // installs its own handler only when the first listener is added, so electron-store's
      // listener is removed first.
      process.removeAllListeners(signal).on(signal, () => void this.end())
    }
    // One broken feature must not take every agent down with it.
    process.on('uncaughtException', (error) => this.engines.logError(error))
  }

  /** The page loads while the project opens. */
  async launch(request: LaunchRequest): Promise<void> {
    const outcome = this.open(request).then(() => undefined, errorMessage)
    this.hasLaunched = true
    this.showWindow()
    const problem = await outcome
    if (problem)
      void dialog.showMessageBox({
        type: 'error',
        message: this.translate(msg('desktop.cannotOpen')),
        detail: this.translate(problem),
      })
  }

  private async open({ folder, demo }: LaunchRequest): Promise<void> {
    if (demo) await this.workspace.openDemo()
    else if (folder) await this.workspace.open(folder)
    else if (!this.hasLaunched) await this.workspace.reopen()
  }

  private translate(message: Message): string {
    const { language } = this.workspace.view().preferences
    return render(message, language === 'system' ? languageOf(app.getLocale()) : language)
  }

  private showWindow(): void {
    if (this.isEnding) return
    this.tray?.destroy()
    this.tray = undefined
    if (this.window.isDestroyed()) this.adopt(createWindow())
    if (this.window.isMinimized()) this.window.restore()
    this.window.focus()
  }

  private adopt(window: BrowserWindow): void {
    this.window = window
    connectPage(window, this.workspace)
    window.on('close', (event) => {
      event.preventDefault()
      void captureScreen(window).then((screen) => {
        this.closingScreen = screen
        if (!window.isDestroyed()) window.destroy()
      })
    })
  }

  private async hasRuns(): Promise<boolean> {
    return this.engines.hasRuns || this.workspace.hasRuns()
  }

  private async stayOrEnd(): Promise<void> {
    const screen = this.closingScreen
    this.closingScreen = undefined
    const hasRuns = await this.hasRuns()
    if (!this.window.isDestroyed()) return
    if (hasRuns) this.tray ??= this.menu.createTray()
    else if (process.platform !== 'darwin') await this.end(screen)
  }

  private async askToQuit(): Promise<void> {
    if (this.isAsking || this.isEnding) return
    if (!(await this.hasRuns())) return this.end()
    this.isAsking = true
    const choices = ['desktop.keepWorking', 'desktop.stopAndQuit', 'desktop.cancel'] as const
    const { response } = await dialog.showMessageBox({
      type: 'question',
      message: this.translate(msg('desktop.quitQuestion')),
      detail: this.translate(msg('desktop.quitDetail')),
      buttons: choices.map((key) => this.translate(msg(key))),
      cancelId: choices.indexOf('desktop.cancel'),
    })
    this.isAsking = false
    const choice = choices[response]
    if (choice === 'desktop.keepWorking' && !this.window.isDestroyed()) this.window.close()
    if (choice === 'desktop.stopAndQuit')
      await this.workspace.stopAllRuns().finally(() => this.end())
  }

  /** Ends our own engines and their ptys, without which Electron aborts on its way out. */
  private async end(closingScreen?: Screen): Promise<void> {
    if (this.isEnding) return
    this.isEnding = true
    const { open } = this.workspace.view()
    const { hasRuns } = this.engines
    const screen = this.window.isDestroyed() ? closingScreen : await captureScreen(this.window)
    // The page keeps its layout there, and `exit` does not wait for it to be written.
    session.defaultSession.flushStorageData()
    await this.workspace.dispose()
    await this.engines.closeAll()
    const roots = open.map(({ path }) => path)
    // Ending has stopped the agents that the copy shows at work. A demo is not opened again.
    if (!open.some(({ demo }) => demo))
      keepScreen(screen && hasRuns ? { ...screen, html: null } : screen, roots)
    app.exit(0)
  }
}
