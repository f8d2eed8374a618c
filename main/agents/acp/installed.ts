import { ACP_PRESETS } from '#contract/acp-presets'
import { findProgram, type Environment } from '../../system/environment'

/** The names of the presets whose program is on the PATH. None is started, since another program may have its name. */
export function installedPresets(environment: Environment, cwd: string): string[] {
  return Object.entries(ACP_PRESETS).flatMap(([id, { command }]) =>
    findProgram(command[0] ?? '', environment, cwd) ? id : [],
  )
}
