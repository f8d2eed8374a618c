import fs from 'node:fs'
import os from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import type { AppView, InView, Outcome, Place, Preferences } from '#contract/app'
import type { NativeMenu } from '#contract/menu'
import { msg } from '#contract/message'
import type { ElementPick } from '#contract/preview'
import type { Problem } from '#contract/problem'
import type { Result } from '#contract/requests'
import type { Caller } from '../../apply/consent'
import type { Demo } from '../../demo/demo'
import { request, type Connection } from '../../engine/connection'
import { findProject } from '../../engine/find-project'
import { findProgram, userEnvironment, type Environment } from '../../system/environment'
import { Emitter, type Event } from '../../system/lifecycle'
import { badInput, problemsOf, refusal } from '../../system/problem'
import { FROM_TERMINAL, withLoginEnvironment } from '../../system/programs/login-environment'
import { VERSION } from '../../system/version'
import { AlertWatcher } from './alert-watcher'
import { projectName } from './project-names'
import { ReconnectingConnection } from './reconnecting-connection'
import { savedStateSchema, type SavedState, type StateStorage } from './saved-state'
import { hasAgentsAtWork, stopAgents } from './stop-agents'

const RECENT_KEPT = 12

/** What differs between the desktop and a browser. */
export interface WorkspaceHost {
  kind: AppView['host']
  storage: StateStorage
  connect(root: string, caller: Caller): Promise<Connection>
  chooseFolder?(): Promise<string | null>
  installCommand?(): Promise<Outcome>
  preview?: { pick(): Promise<ElementPick | null>; cancel(): void }
  menu?: { set(menu: NativeMenu): void; onDidChoose: Event<string> }
}

interface OpenProject {
  /** Keeps the engine, and so its terminals, while no page is connected. */
  anchor: ReconnectingConnection
  watcher: AlertWatcher
  demo?: Demo
}

/** The projects that the window has open. */
export class Workspace {
  private readonly projects = new Map<string, OpenProject>()
  /** They stay in the saved list until the user decides, since a disk may only be unplugged. */
  private readonly unopened = new Map<string, Problem[]>()
  private active: string | null = null
  private saved: SavedState
  private opening = 0
  private isDisposed = false
  private hasEnvironment = false
  private warnings: Problem[] = []
  private inView: InView = null
  private revealed: Place | null = null
  private readonly changed = new Emitter()

  readonly onDidChange = this.changed.event
  /** What the projects run with. A desktop's launcher gives a bare environment, so the login shell's is read. */
  readonly environment: Promise<Environment>

  constructor(readonly host: WorkspaceHost) {
    this.saved = savedStateSchema.safeParse(host.storage.read()).data ?? savedStateSchema.parse({})
    this.environment = this.readEnvironment()
  }

  view(): AppView {
    const { theme, language, terminalRenderer, recent } = this.saved
    const known = [...recent, ...this.projects.keys(), ...this.unopened.keys()]
    const entry = (root: string) => ({ path: root, name: projectName(root, known) })
    return {
      version: VERSION,
      host: this.host.kind,
      preferences: { theme, language, terminalRenderer },
      recent: recent.map(entry),
      open: [...this.projects].map(([root, { demo }]) => ({
        ...entry(root),
        demo: demo !== undefined,
      })),
      unopened: [...this.unopened].map(([root, problems]) => ({ ...entry(root), problems })),
      active: this.active,
      isOpening: this.opening > 0,
      warnings: this.warnings,
      alerts: [...this.projects].flatMap(([root, { watcher }]) =>
        watcher.alerts.map((alert) => ({
          ...alert,
          title: `${alert.title} – ${entry(root).name}`,
        })),
      ),
      reveal: this.revealed,
    }
  }

  isOpen(root: string): boolean {
    return this.projects.has(root)
  }

  /** A new connection to an open project, for one page. */
  connect(root: string): Connection {
    const project = this.projects.get(root)
    if (!project) throw refusal(msg('project.notOpen', { root }))
    return new ReconnectingConnection(root, async () => {
      const environment = project.demo?.environment ?? (await this.environment)
      return this.host.connect(root, { environment, needsConsent: true })
    })
  }

  /** A login shell can take seconds, and reading a plan needs nothing from it. */
  async peek(root: string): Promise<Result<'project.peek'>> {
    const anchor = this.projects.get(root)?.anchor
    if (this.hasEnvironment || !anchor) return null
    return request(anchor, 'project.get', { project: root, skipInspection: true })
  }

  /** Gives the project's path. */
  async open(folder: string, movedFrom?: string): Promise<string> {
    const root = await this.whileOpening(async () => {
      const found = this.unopened.has(folder)
        ? await findAgain(folder)
        : await findProject(folder.trim().replace(/^~(?=$|[\\/])/, os.homedir()))
      if (!this.projects.has(found)) await this.add(found)
      this.activate(found)
      return found
    })
    if (movedFrom !== undefined) this.forget(movedFrom)
    if (this.projects.get(root)?.demo) return root
    this.save({
      recent: [root, ...this.saved.recent.filter((each) => each !== root)].slice(0, RECENT_KEPT),
    })
    return root
  }

  /** Opens what was open when the app last ended. */
  reopen(): Promise<void> {
    const roots = this.saved.open
    if (roots.length === 0) return Promise.resolve()
    return this.whileOpening(async () => {
      const opened = await Promise.all(roots.map((root) => this.addAgain(root)))
      this.activate(this.active ?? opened.findLast((root) => root && this.isOpen(root)) ?? null)
    })
  }

  /** A demo is not remembered: opened again as an ordinary project, it would run on the user's own account. */
  openDemo(): Promise<string> {
    return this.whileOpening(async () => {
      await this.environment
      const { createDemo } = await import('../../demo/demo')
      const demo = await createDemo({ interactive: true })
      try {
        await this.add(demo.project, demo)
      } catch (error) {
        await demo.close()
        throw error
      }
      this.activate(demo.project)
      return demo.project
    })
  }

  activate(root: string | null): void {
    if (root !== null && !this.projects.has(root)) throw refusal(msg('project.notOpen', { root }))
    this.active = root
    this.rememberOpen()
    this.changed.fire()
  }

  /**
   * Closing a project leaves its agents running. A demo's agents are stopped, because its model
   * server ends here.
   */
  async close(root: string): Promise<void> {
    const project = this.projects.get(root)
    if (!project) return
    this.projects.delete(root)
    this.activate(this.active === root ? ([...this.projects.keys()].at(-1) ?? null) : this.active)
    if (project.demo) await stopAgents(project.anchor, root).finally(() => project.demo?.close())
    project.anchor.dispose()
  }

  forget(root: string): void {
    this.save({ recent: this.saved.recent.filter((each) => each !== root) })
    if (this.unopened.delete(root)) this.rememberOpen()
  }

  setPreferences(preferences: Partial<Preferences>): void {
    this.save(preferences)
  }

  setInView(inView: InView): void {
    this.inView = inView
  }

  isInView({ project, change, task }: Place, isWaiting: boolean): boolean {
    const { inView } = this
    if (inView === 'inbox') return isWaiting
    return inView?.project === project && inView.change === change && inView.task === task
  }

  /** Sends the page to a place, even a page that is yet to load. */
  reveal(place: Place | null): void {
    this.revealed = place && this.projects.has(place.project) ? place : null
    this.activate(this.revealed?.project ?? this.active)
  }

  async hasRuns(): Promise<boolean> {
    const running = await Promise.all(
      [...this.projects].map(([root, { anchor }]) => hasAgentsAtWork(anchor, root)),
    )
    return running.includes(true)
  }

  async stopAllRuns(): Promise<void> {
    await Promise.all([...this.projects].map(([root, { anchor }]) => stopAgents(anchor, root)))
  }

  async dispose(): Promise<void> {
    this.isDisposed = true
    await Promise.allSettled([...this.projects.keys()].map((root) => this.close(root)))
  }

  private async readEnvironment(): Promise<Environment> {
    const isFromTerminal = this.host.kind !== 'desktop' || process.env[FROM_TERMINAL] === '1'
    const { environment, warning } = await withLoginEnvironment(userEnvironment(), {
      isFromTerminal,
    })
    // This process starts programs of its own, such as the Git that finds a project.
    Object.assign(process.env, environment)
    this.hasEnvironment = true
    this.warnings = warning ? [warning] : []
    this.changed.fire()
    return environment
  }

  private async whileOpening<T>(open: () => Promise<T>): Promise<T> {
    this.opening++
    this.changed.fire()
    try {
      // The engine can start while the login shell does, unless only that shell's PATH has Git.
      if (!findProgram('git', userEnvironment(), os.homedir())) await this.environment
      return await open()
    } finally {
      this.opening--
      this.changed.fire()
    }
  }

  private async add(root: string, demo?: Demo): Promise<void> {
    const anchor = new ReconnectingConnection(root, () => {
      const environment = demo?.environment ?? userEnvironment()
      return this.host.connect(root, { environment, needsConsent: true })
    })
    await anchor.open()
    const watcher = new AlertWatcher(root, anchor)
    await watcher.load()
    if (this.projects.has(root)) return anchor.dispose()
    watcher.onDidChange(() => this.changed.fire())
    this.projects.set(root, { anchor, watcher, demo })
    this.unopened.delete(root)
  }

  /** Gives the project's path, or keeps the reason why it cannot be opened. */
  private async addAgain(root: string): Promise<string | undefined> {
    try {
      const found = await findAgain(root)
      await this.add(found)
      return found
    } catch (error) {
      this.unopened.set(root, problemsOf(error))
      return undefined
    }
  }

  private rememberOpen(): void {
    if (this.isDisposed || this.host.kind !== 'desktop') return
    const open = [...this.projects].filter(([, { demo }]) => !demo).map(([root]) => root)
    open.sort((a, b) => Number(a === this.active) - Number(b === this.active))
    this.save({ open: [...this.unopened.keys(), ...open] })
  }

  private save(patch: Partial<SavedState>): void {
    const saved = savedStateSchema.parse({ ...this.saved, ...patch })
    if (isDeepStrictEqual(saved, this.saved)) return
    this.saved = saved
    this.host.storage.write(this.saved)
    this.changed.fire()
  }
}

/** A project's folder that has lost its `.git` may lie in another repository, which is not the project. */
async function findAgain(root: string): Promise<string> {
  const found = await findProject(root)
  if (found === fs.realpathSync.native(root)) return found
  throw badInput({ file: root, message: msg('project.noLongerRepository') })
}
