import { detectCargo, detectGo, detectGradle, detectMake, detectMaven } from './build-tools'
import { commandsInCi } from './ci'
import { detectNode } from './node'
import { CHECK_KINDS, ProjectFiles } from './project-files'
import { detectPython } from './python'

const DETECTORS = [detectNode, detectPython, detectGo, detectCargo, detectMaven, detectGradle]

/** The checks and the set-up command that a project's files suggest. */
export function detectCommands(root: string): {
  checks: Record<string, string>
  setup: string | null
} {
  const files = new ProjectFiles(root)
  const toolchains = DETECTORS.flatMap((detect) => detect(files) ?? [])
  const make = detectMake(files)

  const inCi = commandsInCi(files)
  const adapted = (command: string) =>
    toolchains.map((toolchain) => toolchain.adapt?.(command)).find(Boolean) ?? command
  const checks: Record<string, string> = {}
  for (const kind of CHECK_KINDS) {
    const found = toolchains.filter((toolchain) => toolchain.checks[kind])
    const proved = inCi[kind].map(adapted)
    // With several languages, one line of CI is not the whole of it.
    if (proved[0] && found.length <= 1 && !proved.includes(found[0]?.checks[kind] ?? '')) {
      checks[kind] = proved[0]
      continue
    }
    // A Makefile usually wraps the same tools, so it only fills gaps.
    for (const toolchain of found.length > 0 ? found : [make]) {
      const command = toolchain.checks[kind]
      if (command) checks[kind in checks ? `${kind}-${toolchain.name}` : kind] = command
    }
  }
  const setup = toolchains.flatMap((toolchain) => toolchain.setup ?? []).join(' && ')
  return { checks, setup: setup || null }
}
