import { powerSaveBlocker } from 'electron'
import type { Caller } from '../../apply/consent'
import type { Connection } from '../../engine/connection'
import type { ProjectStore } from '../../system/project-store'
import { attach } from '../socket/attach'
import type { HostedEngine } from '../socket/hosted-engine'

/** The engines that run in Electron's main process. A project that already has one elsewhere is relayed to. */
export class LocalEngines {
  private readonly hosted = new Map<string, HostedEngine>()
  /**
   * Engines that are shutting down. They may still have ptys, and Electron aborts if it exits with
   * one open.
   */
  private readonly ending = new Set<HostedEngine>()
  private sleepBlocker: number | undefined

  /** True also for a project that was closed while its agents went on. */
  get hasRuns(): boolean {
    return [...this.hosted.values()].some(({ engine }) => engine.isBusy)
  }

  async connect(root: string, caller: Caller): Promise<Connection> {
    return (
      this.hosted.get(root)?.engine.connect(caller) ??
      attach(root, caller, (store) => this.start(store, caller))
    )
  }

  logError(error: unknown): void {
    for (const { engine } of this.hosted.values())
      engine.log.error({ err: error }, 'An error was not caught')
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled(
      [...this.hosted.values(), ...this.ending].map((hosted) => hosted.close()),
    )
  }

  /** Keeps the machine awake, but not its display. An engine elsewhere does this for itself. */
  private keepAwake(): void {
    if ([...this.hosted.values()].some(({ engine }) => engine.isWorking)) {
      this.sleepBlocker ??= powerSaveBlocker.start('prevent-app-suspension')
    } else if (this.sleepBlocker !== undefined) {
      powerSaveBlocker.stop(this.sleepBlocker)
      this.sleepBlocker = undefined
    }
  }

  private async start(store: ProjectStore, caller: Caller): Promise<Connection | undefined> {
    // Most of the app's code is the engine's, and the window opens without it.
    const { hostEngine } = await import('../socket/hosted-engine')
    const hosted = await hostEngine(store)
    if (!hosted) return undefined
    this.hosted.set(store.root, hosted)
    hosted.engine.onDidChangeWorking(() => this.keepAwake())
    hosted.engine.onDidBecomeIdle(() => {
      if (this.hosted.get(store.root) === hosted) this.hosted.delete(store.root)
      this.keepAwake()
      this.ending.add(hosted)
      void hosted.close().finally(() => this.ending.delete(hosted))
    })
    return hosted.engine.connect(caller)
  }
}
