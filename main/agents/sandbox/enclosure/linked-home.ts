import fs from 'node:fs'
import path from 'node:path'
import { findProgram, type Environment } from '../../../system/environment'
import { unlessMissing } from '../../../system/files'
import { writeScript } from '../../../system/programs/script'
import { quoteForShell } from '../../../system/programs/shell'

/**
 * These compare paths in the home folder with stored ones: Git for `includeIf "gitdir:~/…"`, and pnpm for the store
 * that `node_modules` came from.
 */
const NEED_REAL_HOME = ['git', 'pnpm']

/**
 * Makes `view` show the folder `real` through links, but for the paths in `replaced`, which lead elsewhere.
 * `expected` are paths in `real` that do not exist yet. The agent cannot write to `view`.
 */
export function linkView(
  view: string,
  real: string,
  replaced: Map<string, string>,
  expected: string[],
): void {
  const namesToward = (files: Iterable<string>) =>
    [...files]
      .filter((file) => file.startsWith(real + path.sep))
      .flatMap((file) => path.relative(real, file).split(path.sep, 1))
  const onTheWay = namesToward(replaced.keys())
  const names = unlessMissing(() => fs.readdirSync(real)) ?? []
  fs.mkdirSync(view, { recursive: true, mode: 0o700 })

  for (const name of new Set([...names, ...onTheWay, ...namesToward(expected)])) {
    const [link, target] = [path.join(view, name), path.join(real, name)]
    if (onTheWay.includes(name) && !replaced.has(target)) linkView(link, target, replaced, expected)
    else setLink(replaced.get(target) ?? target, link)
  }
}

/** Replaces a file, or a link that leads elsewhere, as after the project has moved. A folder stays. */
export function setLink(target: string, file: string): void {
  const there = fs.lstatSync(file, { throwIfNoEntry: false })
  if (there?.isDirectory() || (there?.isSymbolicLink() && fs.readlinkSync(file) === target)) return
  fs.rmSync(file, { force: true })
  fs.symlinkSync(target, file)
}

/** Gives the PATH on which those programs start with the variables in `real` again. */
export function pathWithRealHome(bin: string, real: Environment, environment: Environment): string {
  const words = Object.entries(real).map(([name, value]) => `${name}=${quoteForShell(value)}`)
  for (const name of NEED_REAL_HOME) {
    const program = findProgram(name, environment, bin)
    if (!program) continue
    const script = `#!/bin/sh\n${words.join(' ')} exec ${quoteForShell(program)} "$@"\n`
    writeScript(path.join(bin, name), script)
  }
  return [bin, environment.PATH].join(path.delimiter)
}
