import type { Dialog, DialogAnswer } from '#contract/dialog'
import type { Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { AgentState } from '#contract/task'
import type { Usage } from '#contract/usage'
import type { Profile } from '../specs/config'
import type { Environment } from '../system/environment'
import type { Event } from '../system/lifecycle'
import type { ProcessTree } from '../system/processes/process-tree'
import type { Terminal } from '../terminal/terminal'
import type { RawHandler } from './hook-server'
import type { OneShot, OneShotResult, RateLimit } from './one-shot'
import type { ProjectPermissions } from './permissions'
import type { AgentSandbox } from './sandbox/agent-sandbox'
import type { AgentStatus } from './status'

/** Starts every message of ours. It also keeps a message from being read as a `/` or `!` command. */
export const MESSAGE_PREFIX = '[Wavedeck]'

/** How to run one kind of agent. */
export interface AgentAdapter {
  readonly name: string
  /** Whether it keeps its commands in the sandbox that a launch gives it. */
  readonly isSandboxed?: boolean
  /** Set if its whole program runs in the sandbox unless the user opts out. A plain command opts in. */
  canBeEnclosed?(profile: Profile): boolean
  /** Throws a problem with its remedy if the agent could not start or could not work. */
  check(environment: Environment, cwd: string): Promise<void>
  launch(launch: AgentLaunch): Promise<AgentSession>
  /** Asks for a verdict, without a terminal and without the right to write. Rejects only when `signal` aborts. */
  ask?(shot: OneShot, signal: AbortSignal): Promise<OneShotResult>
  trust?: FolderTrust
}

export type AgentPlace = Pick<AgentLaunch, 'terminal' | 'tree' | 'cwd' | 'environment'>

/** For a program that will not work in a repository until the user has told it to trust that. */
export interface FolderTrust {
  isGiven(environment: Environment, repository: string): boolean
  /** Runs the program for its start-up dialogs alone. False if the user refuses one. */
  ask(place: AgentPlace, onDialog: (isOpen: boolean) => void, signal: AbortSignal): Promise<boolean>
}

export interface AgentLaunch {
  terminal: Terminal
  tree: ProcessTree
  cwd: string
  environment: Environment
  profile: Profile
  /** The first prompt. It points to the task file, which holds the details. */
  prompt: string
  /**
   * A slash command to run first. With a `closingMessage` the work was finished, so that turn ends
   * again after it. Otherwise `prompt` follows.
   */
  command?: { text: string; closingMessage: string | null }
  /** The user has switched its model with a command. */
  onModelChosen?(model: string): void
  taskFile: string
  /** An earlier conversation to go on with. */
  conversation: string | null
  advisor: Advisor
  /** What the user has allowed for the whole project. */
  permissions?: ProjectPermissions
  /** Set if its commands are to run in the sandbox. */
  sandbox?: AgentSandbox
  /** The commands of the project's checks. */
  checks: string[]
  /** Where the images lie that its prompts mention. */
  imageFolder?: string
  /** Wavedeck's slash commands, as a Claude Code plugin. */
  commandsFolder?: string
  /** Makes Claude Code a lead: it can only read, and does all else through these tools. */
  lead?: LeadTools
  /** Set where the user has asked Claude Code for a plan first. */
  planMode?: { isOn(): boolean; onLeft(): void }
  /** Receives the usage since the previous call. */
  onUsage(usage: Usage): void
  /** For the adapter's own files, outside the worktree. */
  stateFolder: string
  /** Files and folders that it must not read, as far as its program or the sandbox can see to that. */
  unreadable?: string[]
}

export interface LeadTools {
  /** The rule of delegation, for the system prompt. */
  instructions: string
  /** Answers one MCP request. */
  serve: RawHandler
}

/** The advisor for an agent that has no planning files, and whose questions all go to the user. */
export const NO_ADVICE: Advisor = {
  beforeStep: () => undefined,
  afterEdit: () => undefined,
  onPrompt: () => undefined,
  onContextLost: () => undefined,
  triage: () => null,
}

/**
 * Supplies the context that the engine adds while an agent works. Only agents with hooks use it.
 */
export interface Advisor {
  /** Text for the model's context before its next step, if there is any. */
  beforeStep(): string | undefined
  /** The same, before a tool call only. */
  beforeTool?(): string | undefined
  afterEdit(file: string): string | undefined
  /** A tool has run, and may have changed files. */
  afterTool?(): void
  onPrompt(prompt: string): void
  /**
   * Runs a prompt that is a Wavedeck command, and returns its result. Undefined for any other
   * prompt.
   */
  obey?(prompt: string): string | undefined
  /** The model's context was compacted or cleared. */
  onContextLost(): void
  /**
   * Answers a question on the user's behalf, or resolves to undefined to ask the user. Null if
   * every question goes straight to the user.
   */
  triage(question: string, signal: AbortSignal): Promise<string | undefined> | null
}

export type Activity =
  | ({ kind: 'active' } & AgentStatus)
  /** Nothing is pending: no dialog is open, no background work runs, and nobody is typing. */
  | { kind: 'turn_ended'; message: string }
  | { kind: 'crashed'; exit: Message }
  /** It is started again, in its conversation, once the limit has passed. */
  | ({ kind: 'rate_limited' } & RateLimit)
  /** The person at the terminal closed it. */
  | { kind: 'quit' }

export const active = (state: AgentState, reason: Reason): Activity => ({
  kind: 'active',
  state,
  reason,
})

/** One run of an agent's program, from its launch to its exit. */
export interface AgentSession {
  readonly activity: Activity
  readonly onDidChange: Event<void>
  /** Known once the agent has taken a prompt. */
  readonly conversation: string | null
  /** The user has cleared that conversation, so a restart must not bring it back. */
  readonly isCleared?: boolean
  /** The open dialog, if it can be answered from outside the terminal. */
  readonly dialog?: Dialog
  /** Throws if that dialog is no longer open. */
  answerDialog?(id: string, answer: DialogAnswer): void
  /** Whether it waits at its prompt, with no dialog open and nothing half typed. */
  readonly takesMessage?: boolean
  /** Gives a message to an agent whose turn has ended. False if it must be started again instead. */
  send(message: string): boolean
  /** Like `send`, for a slash command. */
  runCommand?(text: string): boolean
  /** Treats the ended turn as a question to the user. False if the agent could not take an answer. */
  awaitAnswer(question: string): boolean
  /**
   * Continues an agent that is waiting. Throws if it waits for something that only the terminal can
   * answer.
   */
  proceed(): void
  dispose(): void
}
