import path from 'node:path'
import { HOOK_NOT_STARTED, OWN_PARAMETERS } from '../../git/process/hook-guard'
import { writeScript } from '../../system/programs/script'
import { enclosingPrefix, REPORT_START } from './enclose'

/**
 * The commonly used hooks that Wavedeck's own Git commands trigger in a worktree. No other hook
 * runs there.
 */
const HOOKS = [
  ...['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'],
  ...['pre-merge-commit', 'post-merge', 'post-checkout'],
]

/** Writes a folder of Git hooks, each of which runs the real one of its name in the sandbox. */
export function writeHookWrappers(folder: string, policyFile: string): void {
  const script = [
    '#!/bin/sh',
    `export GIT_CONFIG_PARAMETERS="$${OWN_PARAMETERS}"`,
    'hook=$(git rev-parse --path-format=absolute --git-path "hooks/${0##*/}") || exit',
    '[ -x "$hook" ] || exit 0',
    'report=$(mktemp) || exit',
    `(export ${REPORT_START}=1; ${enclosingPrefix(policyFile)} "$hook" "$@") 3>"$report"`,
    'code=$?',
    `[ -s "$report" ] || echo '${HOOK_NOT_STARTED}' >&2`,
    'rm -f "$report"',
    'exit $code',
    '',
  ].join('\n')
  for (const name of HOOKS) {
    writeScript(path.join(folder, name), script)
  }
}
