import { createRequire } from 'node:module'
import path from 'node:path'
import type * as NodePty from 'node-pty'
import { environmentError, explained, messageOf, type Explanation } from '../system/problem'
import { oneLine } from '../system/text'

const load = createRequire(__filename)

/** node-pty is native code, so it can fail to load. An `import` would then end the process unexplained. */
export function loadPtyLibrary(): typeof NodePty {
  try {
    return load('node-pty') as typeof NodePty
  } catch (error) {
    throw environmentError(explainFailure(error))
  }
}

function explainFailure(failure: unknown): Explanation {
  let folder: string
  try {
    folder = path.dirname(load.resolve('node-pty/package.json'))
  } catch {
    return explained('terminal.libraryMissing')
  }
  let cause = failure
  try {
    // node-pty reports only the last place where it looked, which hides why its binary was refused.
    load(path.join(folder, 'prebuilds', `${process.platform}-${process.arch}`, 'pty.node'))
  } catch (error) {
    cause = error
  }
  const [why = ''] = messageOf(cause).split('\n')
  return explained('terminal.libraryBroken', { why: oneLine(why, 600), folder })
}
