import type { Runner } from '../run'
import type { Invocation } from './arguments'
import { focusCargo } from './cargo'
import { focusGo } from './go'
import { focusJest, focusMocha, focusNode, focusVitest } from './javascript'
import { focusPytest, focusUnittest } from './python'

interface Focus {
  runner: Runner
  /** The words that start it. */
  program: RegExp
  files: RegExp
  /** The arguments of each run that is needed, or undefined if that is not certain. */
  focus: (invocation: Invocation) => string[][] | undefined
}

const SCRIPT = /\.[cm]?[jt]sx?$/
const PYTHON = String.raw`(python[\d.]*( -[A-Za-z]\S*)*|coverage run( --\S+)*) -m`

export const FOCUSES: Focus[] = [
  { runner: 'node:test', program: /^(node|tsx)$/, files: SCRIPT, focus: focusNode },
  { runner: 'vitest', program: /^vitest( run)?$/, files: SCRIPT, focus: focusVitest },
  {
    runner: 'jest',
    program: /^jest$|^node( --\S+)* \S*\/jest(\.js)?$/,
    files: SCRIPT,
    focus: focusJest,
  },
  { runner: 'mocha', program: /^_?mocha$/, files: SCRIPT, focus: focusMocha },
  {
    runner: 'pytest',
    program: new RegExp(`^(${PYTHON} )?pytest$`),
    files: /\.py$/,
    focus: focusPytest,
  },
  {
    runner: 'unittest',
    program: new RegExp(`^${PYTHON} unittest( discover)?$`),
    files: /\.py$/,
    focus: focusUnittest,
  },
  { runner: 'go', program: /^go test$/, files: /_test\.go$/, focus: focusGo },
  { runner: 'cargo', program: /^cargo( \+\S+)? test$/, files: /\.rs$/, focus: focusCargo },
]
