import path from 'node:path'
import { z } from 'zod'
import { messageSchema, msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Problem } from '#contract/problem'
import type { ChangeView } from '#contract/project'
import type { Caller } from '../../apply/consent'
import type { Run, RunServices } from '../../apply/run'
import { hideSecretsIn } from '../../gate/secrets/leaks'
import { Coalescer, JobQueue } from '../../system/async'
import type { Environment } from '../../system/environment'
import { deleteJsonFile, readJsonFile, writeJsonFile } from '../../system/json'
import { Emitter } from '../../system/lifecycle'
import { hideSecrets } from '../../system/logs/secrets'
import { explained, ProblemError, unlessProblem } from '../../system/problem'
import { oneLine } from '../../system/text'
import type { JobGroup } from '../../tasks/job'
import { runNotifyCommand } from './command'
import { needsIn, runEnded, type NotifyEvent } from './events'

/** A wait that is over within this, as for a request that a rule answers, is not worth a message. */
const SETTLE_MS = 1000
/** How long an engine that is told to end waits for its last messages. */
const SHUTDOWN_MS = 5000
const TEXT_LENGTH = 1000

const failureSchema = z.object({ version: z.literal(1), command: z.string(), why: messageSchema })

/** Work that someone has started in this engine. Nothing else is told of, so opening a project runs no command. */
interface Watch {
  caller: () => Caller
  since: string
  run: Run | undefined
  /** The last one that this caller may run. It still tells of a run that is held because the command has changed. */
  command: string | null
  told: Set<string>
}

/** Runs `notify.command` when something needs a person or a run ends, whether or not a client is there. */
export class Notifier {
  private readonly watches = new Map<JobGroup, Watch>()
  private readonly stale = new Set<JobGroup>()
  private readonly looking = new Coalescer(() => this.lookAtStale(), SETTLE_MS)
  /** One at a time, so that messages arrive in order. */
  private readonly queue = new JobQueue()
  private readonly ending = new AbortController()
  private unsent = 0
  /** Kept on disk, since the engine that met it has mostly ended by the time that the user is back. */
  private failure: z.infer<typeof failureSchema> | undefined
  private readonly file: string
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  constructor(
    private readonly services: Pick<
      RunServices,
      'store' | 'settings' | 'approvals' | 'clock' | 'log'
    >,
    private readonly viewOf: (group: JobGroup) => ChangeView,
  ) {
    this.file = services.store.file('notify.json')
    this.failure = unlessProblem(() => readJsonFile(this.file, failureSchema))
  }

  /** The engine stays until its messages are out. */
  get isBusy(): boolean {
    return this.unsent > 0 || this.stale.size > 0
  }

  get problems(): Problem[] {
    const { failure } = this
    return failure?.command === this.services.settings.config.notify.command
      ? [problemOf(failure.why)]
      : []
  }

  /** Call when a draft has started. */
  followDraft(group: JobGroup, { environment, needsConsent }: Caller): void {
    if (!this.watches.get(group)?.run) this.watch(group, () => ({ environment, needsConsent }))
  }

  /** Call whenever a group's run has begun, changed or ended. */
  followRun(group: JobGroup, run: Run | undefined): void {
    const watch = this.watches.get(group)
    if (run === watch?.run) return
    if (watch?.run) {
      watch.run = undefined
      this.look(group, watch, { hasRunEnded: true })
    }
    if (!run) return
    const { environment } = run.repository
    this.watch(group, () => ({ environment, needsConsent: run.needsConsent }), run)
  }

  /** Call whenever a group's view may have changed. */
  notice(group: JobGroup): void {
    const watch = this.watches.get(group)
    if (!watch || !this.commandFor(watch)) return
    this.stale.add(group)
    this.looking.request()
  }

  async test(command: string, caller: Caller): Promise<void> {
    this.services.approvals.require([consentItem(command)], caller)
    const why = await this.send(command, { event: 'test', text: msg('notify.test') }, caller)
    if (why) throw new ProblemError({ ...problemOf(why), code: 'refused' })
  }

  async dispose(): Promise<void> {
    this.looking.dispose()
    const limit = setTimeout(() => this.ending.abort(), SHUTDOWN_MS)
    await this.queue.run(() => Promise.resolve())
    clearTimeout(limit)
  }

  private watch(group: JobGroup, caller: () => Caller, run?: Run): void {
    const since = new Date(run?.startedAt ?? this.services.clock.now()).toISOString()
    const watch = { caller, since, run, command: null, told: new Set<string>() }
    this.watches.set(group, watch)
    this.notice(group)
  }

  private commandFor(watch: Watch): string | null {
    const { settings, approvals } = this.services
    const { command } = settings.config.notify
    if (!command || !watch.caller().needsConsent || approvals.has(consentItem(command)))
      watch.command = command
    return watch.command
  }

  private lookAtStale(): void {
    for (const group of this.stale) {
      const watch = this.watches.get(group)
      if (watch) this.look(group, watch, { hasRunEnded: false })
    }
    this.stale.clear()
    if (!this.isBusy) this.changed.fire()
  }

  private look(group: JobGroup, watch: Watch, { hasRunEnded }: { hasRunEnded: boolean }): void {
    const command = this.commandFor(watch)
    if (!command) {
      if (hasRunEnded) this.watches.delete(group)
      return
    }
    const view = this.viewOf(group)
    const needs = needsIn(view, watch.since)
    const events = [...needs].flatMap(([key, event]) => (watch.told.has(key) ? [] : event))
    watch.told = new Set(needs.keys())
    if (hasRunEnded) events.push(runEnded(view))
    for (const event of events)
      this.send(command, event, watch.caller()).catch((err: unknown) =>
        this.services.log.error({ err }, 'A notification broke down'),
      )

    const { draft } = view.workflow
    const isDrafting = draft && !['pending', 'finished', 'failed'].includes(draft.state)
    if (!watch.run && !isDrafting) this.watches.delete(group)
  }

  /** Gives why the command failed, if it did. */
  private async send(command: string, event: NotifyEvent, { environment }: Caller) {
    const at = new Date(this.services.clock.now()).toISOString()
    const repository = { folder: this.services.store.root, environment }
    this.unsent++
    try {
      return await this.queue.run(async () => {
        if (this.ending.signal.aborted) return undefined
        const input = await this.serialize(event, at, environment)
        const why = await runNotifyCommand(command, input, repository, this.ending.signal)
        this.record(command, why)
        return why
      })
    } finally {
      this.unsent--
      this.changed.fire()
    }
  }

  /** The text may quote an agent, and is about to leave the machine. */
  private async serialize(event: NotifyEvent, at: string, environment: Environment) {
    const { store, settings } = this.services
    const [said = ''] = await hideSecretsIn({ folder: store.root, environment }, settings.config, [
      hideSecrets(inEnglish(event.text)),
    ])
    const text = oneLine(`${path.basename(store.root)}: ${said}`, TEXT_LENGTH)
    return `${JSON.stringify({ ...event, text, project: store.root, at })}\n`
  }

  private record(command: string, why: Message | undefined): void {
    this.failure = why === undefined ? undefined : { version: 1, command, why }
    if (!this.failure) return deleteJsonFile(this.file)
    this.services.log.warn({ why: inEnglish(this.failure.why) }, 'notify.command failed')
    writeJsonFile(this.file, this.failure)
  }
}

function consentItem(command: string) {
  return { kind: 'notify', source: 'notify.command', value: command } as const
}

function problemOf(why: Message): Problem {
  return { code: 'environment', ...explained('notify.commandFailed', { why }) }
}
