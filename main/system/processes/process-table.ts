/** A running process. One that has ended counts as gone even before it is reaped. */
export interface ProcessInfo {
  pid: number
  parent: number
  group: number
  /** Tells this process from a later one that is given the same pid. */
  started: string
  /** In milliseconds since 1970. It is exact only to the second. */
  startedAt: number
}

export interface ListedProcess extends ProcessInfo {
  /** Takes `NAME=value`. */
  hasVariable(variable: string): boolean
}

/** One system's way to look at its processes. Windows has none. */
export interface ProcessTable {
  /** Whether `hasVariable` can be false for one of our own processes that does have the variable. */
  hidesEnvironments: boolean
  /** How long to wait between looks, given what a look costs. */
  pollMs: number
  list(): Promise<ListedProcess[]>
  /** Those of these pids that are running. */
  find(pids: number[]): Promise<ProcessInfo[]>
  /** Blocks, so it is for single questions, never for a loop over processes. */
  describe(pid: number): ProcessInfo | undefined
  /** Blocks too. */
  withCommand(matches: (commandLine: string) => boolean): ProcessInfo[]
}
