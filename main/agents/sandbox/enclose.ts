import path from 'node:path'
import { quoteForShell, type Program } from '../../system/programs/shell'

/** The launcher runs outside the sandbox, so it must not load what `NODE_OPTIONS` names. It passes that on. */
const LAUNCH = 'WAVEDECK_NODE_OPTIONS="$NODE_OPTIONS" NODE_OPTIONS= ELECTRON_RUN_AS_NODE=1 exec'

/** With this variable set, the launcher writes to descriptor 3 from inside the sandbox, just before the program starts. */
export const REPORT_START = 'WAVEDECK_REPORT_START'

function launcher(policyFile: string): string[] {
  return [process.execPath, path.join(__dirname, 'sandbox.js'), policyFile]
}

/** The same program, started in the sandbox that a policy's file describes. */
export function enclosed({ file, args }: Program, policyFile: string): Program {
  return {
    file: '/bin/sh',
    args: ['-c', `${LAUNCH} "$@"`, 'sh', ...launcher(policyFile), file, ...args],
  }
}

/** The start of a shell script's last line that does the same for the words after it. */
export function enclosingPrefix(policyFile: string): string {
  return [LAUNCH, ...launcher(policyFile).map((word) => quoteForShell(word))].join(' ')
}
