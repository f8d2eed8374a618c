import type { Environment } from '../system/environment'
import { claudeCli } from './claude/installation'
import { codex } from './codex/codex'
import { gemini } from './gemini/gemini'
import type { HeadlessCli } from './headless/cli'
import { inspectCli, type BuiltInId, type Installation } from './installation'
import { openCode } from './opencode/opencode'

export interface BuiltInAgent {
  id: BuiltInId
  name: string
  /** Runs the CLI, which takes up to a few seconds. It never rejects. */
  inspect(environment: Environment, cwd: string): Promise<Installation>
}

const HEADLESS_CLIS = [codex, openCode, gemini]

export const BUILT_IN_AGENTS: readonly BuiltInAgent[] = [claudeCli, ...HEADLESS_CLIS].map(
  (cli) => ({
    id: cli.id,
    name: cli.name,
    inspect: (environment, cwd) => inspectCli(cli, environment, cwd),
  }),
)

export function headlessCli(id: string): HeadlessCli | undefined {
  return HEADLESS_CLIS.find((cli) => cli.id === id)
}
