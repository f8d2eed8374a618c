import path from 'node:path'
import type { Environment } from '../../system/environment'
import { writeScript } from '../../system/programs/script'
import { quoteForShell } from '../../system/programs/shell'

/** Writes `script` as a `git` in `home`, with its variables set, and puts that first on the PATH. */
export function withGitWrapper(
  environment: Environment,
  { home, script, variables }: { home: string; script: string; variables: Record<string, string> },
): Environment {
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${quoteForShell(value)}`)
  const program = path.join(home, 'bin', 'git')
  writeScript(program, ['#!/bin/sh', ...lines, script].join('\n'))
  return { ...environment, PATH: [path.dirname(program), environment.PATH].join(path.delimiter) }
}
