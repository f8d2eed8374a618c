import openedPrompt from '../../../resources/prompts/sandbox-opened.md?raw'
import { isListening } from '../../system/processes/listening'
import { hideSecrets } from '../../system/logs/secrets'
import { fillTemplate, oneLine } from '../../system/text'
import type { AgentLaunch } from '../adapter'
import { closingQuestion } from '../endings/closing-question'
import type { AgentSandbox } from '../sandbox/agent-sandbox'
import { homeOf } from '../sandbox/boundary'
import { refusalWords } from '../sandbox/refusals'
import { foldersIn, localPortOf } from '../sandbox/rules'
import type { HeadlessCli } from './cli'
import type { EnclosedProgram } from './enclosed-program'

const MAX_EVIDENCE_LENGTH = 400

/**
 * Asks the user for the folders and local services that an agent's work was stopped by. It waits for the end of the
 * turn, because an agent often does well without what it was refused.
 */
export class BlockedWork {
  /** By the rule that would allow it, the error that told of it. */
  private readonly refused = new Map<string, string>()
  /** What the latest tool call failed on. */
  private latest: string[] = []
  private readonly asked = new Set<string>()

  constructor(
    private readonly sandbox: AgentSandbox,
    private readonly launch: Pick<AgentLaunch, 'environment' | 'taskFile'>,
    private readonly cli: Pick<HeadlessCli, 'cannotOpenPorts'>,
    private readonly enclosure: EnclosedProgram | undefined,
  ) {}

  startCall(): void {
    this.latest = []
  }

  readOutput(text: string, hasFailed: boolean): void {
    const rules = this.refusedIn(text)
    for (const rule of rules) this.refused.set(rule, text)
    if (hasFailed) this.latest = rules
  }

  /** `message` is the turn's last. Gives what the agent is to be told, if the user was asked. */
  async askAfter(message: string, signal: AbortSignal): Promise<string | undefined> {
    const words = this.withRealPaths(message)
    const isAsking = (closingQuestion(message)?.weight ?? 'offer') !== 'offer'
    const refused = new Map(this.refused)
    const named = [...refused.keys()].filter((rule) => isAsking && this.isNamedIn(words, rule))
    const wanted = new Set([...this.latest, ...named, ...this.refusedIn(message)])
    this.refused.clear()
    this.latest = []
    const rules: string[] = []
    for (const rule of wanted) if (await this.wouldHelp(rule)) rules.push(rule)
    if (rules.length === 0) return undefined

    const errors = new Set(rules.flatMap((rule) => refused.get(rule) ?? []))
    const evidence = [...errors, message].map((text) =>
      oneLine(hideSecrets(this.withRealPaths(text)), MAX_EVIDENCE_LENGTH),
    )
    const answer = await this.sandbox.request(rules, signal, evidence.filter(Boolean))
    if (answer === undefined) return undefined
    for (const rule of rules) this.asked.add(rule)
    if (answer !== true) return refusalWords(rules, answer)
    return fillTemplate(openedPrompt, { rules: rules.join(', '), taskFile: this.launch.taskFile })
  }

  private refusedIn(text: string): string[] {
    return this.sandbox.refusedIn(this.withRealPaths(text), this.launch.environment)
  }

  private withRealPaths(text: string): string {
    return this.enclosure?.withRealPaths(text) ?? text
  }

  private isNamedIn(message: string, rule: string): boolean {
    const home = homeOf(this.launch.environment)
    const [folder] = foldersIn([rule])
    if (!folder) return new RegExp(`\\b${localPortOf(rule)}\\b`).test(message)
    return message.includes(folder.startsWith(`${home}/`) ? folder.slice(home.length + 1) : folder)
  }

  /** A port that is closed outside the sandbox too is the agent's own affair. */
  private async wouldHelp(rule: string): Promise<boolean> {
    if (this.asked.has(rule) || this.sandbox.rules.includes(rule)) return false
    const port = localPortOf(rule)
    if (port === undefined) return !this.enclosure?.opensOwnSettings(rule)
    return !this.cli.cannotOpenPorts && (await isListening(port))
  }
}
