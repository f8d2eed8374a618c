import type { Message } from '#contract/message'
import type { AgentLaunch, AgentSession } from './adapter'
import type { HookServer } from './hook-server'
import type { InstalledCli } from './installation'
import type { Reviewer } from './one-shot'

/** All that Wavedeck knows about one built-in agent. */
export interface AgentCli extends InstalledCli {
  /** Makes `doctor` fail, and not only warn, if the agent cannot run. */
  isRequired?: boolean
  /** Lets `init` and `update` give it Wavedeck's slash commands. */
  slashCommands?: SlashCommandFormat
  launch(launch: AgentLaunch, hooks: HookServer): Promise<AgentSession>
  ask: Reviewer['ask']
}

/** Where a program looks for slash commands, and how it wants them written. */
export interface SlashCommandFormat {
  /** Relative to the project, with `*` for the command. Codex's is relative to its own home. */
  file: string
  /** What the user types. */
  invocation: string
  /** Paths that show that a project uses it. */
  signs: string[]
  /** The front matter that it reads. With none, the file has no front matter. */
  fields: ('name' | 'description' | 'argument-hint')[]
  fixedFields?: Record<string, string | boolean | string[]>
  /** What it replaces with the user's input. Other tools append that to the prompt. */
  placeholder?: string
  /** Where cc-spec wrote its own commands. */
  ccSpecFile: string
  /** What the user should know before relying on the files. */
  caveat?: Message
}
