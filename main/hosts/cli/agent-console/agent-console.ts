import fs from 'node:fs'
import { findHeadlessCli } from '../../../agents/built-in'
import type { CliEvent, Driver, HeadlessCli } from '../../../agents/headless/cli'
import {
  consoleSettingsSchema,
  type AgentRequest,
  type Decision,
  type Outcome,
  type Turn,
} from '../../../agents/headless/protocol'
import { refusalLines } from '../../../agents/sandbox/refusals'
import { JobQueue } from '../../../system/async'
import type { Environment } from '../../../system/environment'
import { parseJson } from '../../../system/json'
import { messageOf } from '../../../system/problem'
import { EngineLink } from './engine-link'
import { PromptLine } from './prompt-line'
import {
  showEvent,
  showGreeting,
  showOutcome,
  showPrompt,
  showRequest,
  showSandboxQuestion,
} from './transcript'

/**
 * Runs in an agent's terminal: it runs the turns that the engine sends, prints them, and reads the
 * user's input.
 */
export async function runAgentConsole(settingsFile: string): Promise<never> {
  const settings = parseJson(fs.readFileSync(settingsFile, 'utf8'), consoleSettingsSchema)
  const cli = settings && findHeadlessCli(settings.agent)
  if (!settings || !cli) throw new Error(`${settingsFile} does not describe an agent.`)
  // The file holds the token, so it is deleted before the agent can read it.
  fs.rmSync(settingsFile)
  return new AgentConsole(cli, new EngineLink(settings)).run()
}

class AgentConsole {
  private readonly asking = new JobQueue()
  private turn: AbortController | undefined
  private readonly line = new PromptLine({
    onUnsentInput: (exists) => this.engine.report({ type: 'unsent_input', exists }),
    onMessage: (text) => this.engine.report({ type: 'typed', text }),
    onInterrupt: () => (this.turn ? this.turn.abort() : this.engine.report({ type: 'interrupt' })),
    onQuit: () => process.exit(0),
  })

  constructor(
    private readonly cli: HeadlessCli,
    private readonly engine: EngineLink,
  ) {}

  async run(): Promise<never> {
    this.line.print(showGreeting(this.cli))
    void this.printSandboxQuestions()
    const driver = await this.cli.driver({
      cwd: process.cwd(),
      environment: agentEnvironment(),
      onEvent: (event) => this.receive(event),
      decide: (request, signal) => this.decide(request, signal),
    })
    for (;;) {
      const { shown, turn } = await this.engine.nextTurn().catch((error: unknown) => {
        this.line.print(`Wavedeck cannot be reached: ${messageOf(error)}`)
        return process.exit(1)
      })
      if (shown) this.line.print(showPrompt(shown))
      const outcome = await this.runTurn(driver, turn)
      // The last lines of the terminal are quoted as the cause of a crash.
      if (outcome.kind === 'crashed') this.line.hide()
      this.line.print(showOutcome(outcome, this.cli))
      await this.engine.endTurn(outcome)
    }
  }

  private async printSandboxQuestions(): Promise<void> {
    for (let question; (question = await this.engine.nextSandboxQuestion());)
      this.line.print(showSandboxQuestion(question))
  }

  private async runTurn(driver: Driver, turn: Turn): Promise<Outcome> {
    this.turn = new AbortController()
    try {
      return await driver.run(turn, this.turn.signal)
    } catch (error) {
      return { kind: 'crashed', exit: 'a failure to start', log: messageOf(error) }
    } finally {
      this.turn = undefined
    }
  }

  private async decide(request: AgentRequest, signal: AbortSignal): Promise<Decision> {
    const byRules = await this.engine.decide('judge', request, signal)
    if (byRules.kind !== 'ask') return byRules
    // One at a time, so that a typed answer is for the request that is shown last.
    return this.asking.run(() => {
      this.line.print(showRequest(request, process.cwd()))
      return this.engine.decide('ask', request, signal)
    }, signal)
  }

  private receive(event: CliEvent): void {
    if (event.type === 'tool') this.engine.report({ type: 'tool' })
    if (event.type === 'detail' || event.type === 'error') {
      const text = refusalLines(event.text).join('\n')
      if (text)
        this.engine.report({
          type: 'output',
          text,
          hasFailed: event.hasFailed ?? event.type === 'error',
        })
    }
    if (event.type === 'conversation' || event.type === 'usage') this.engine.report(event)
    else this.line.print(showEvent(event, process.cwd()))
  }
}

/** This process's environment, without the variable that makes Electron run as Node. */
function agentEnvironment(): Environment {
  const entries = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || name === 'ELECTRON_RUN_AS_NODE' ? [] : [[name, value] as const],
  )
  return Object.fromEntries(entries)
}
