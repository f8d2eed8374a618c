import type { Usage } from '#contract/usage'
import type { Failure, Turn } from '../headless/protocol'

/** What one agent does where the protocol leaves it the choice. */
export interface Dialect {
  /** Before a call that names a folder outside the worktree, it asks for that folder, as for a tool of its own. */
  asksForFolders?: boolean
  /** It gives no input with a command, whose title is then exactly its line. */
  titleIsCommand?: boolean
  /** Before it asks for a command, or runs it in the sandbox, it asks for the folders that the command names. */
  asksForCommandsFolders?: boolean
  /** Matches the lines that it puts around every tool's output, and that say nothing. */
  boilerplate?: RegExp
  /** Matches the error of a tool call that its own rules have stopped. */
  refusal?: RegExp
  /**
   * For an agent that reports no usage or failure through the protocol. `start` is the turn that
   * started the program.
   */
  readTotal?(start: Turn, conversation: string): Promise<Usage | undefined>
  readFailure?(start: Turn, conversation: string): Promise<Failure | undefined>
}
