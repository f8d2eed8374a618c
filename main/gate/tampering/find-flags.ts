import path from 'node:path'
import type { Flag } from '#contract/flag'
import { msg } from '#contract/message'
import { readFileAt, type ChangedFile, type CommitRange } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import { CheckInputs } from '../check-inputs'
import { isTestSide } from '../proofs/test-side'
import { flagManifest, MANIFEST, parseManifest } from './manifest'
import { checkSettingsIn, PYTHON_SETTINGS } from './python-settings'

/** A person can take in no more, and the diff is there for the rest. */
const MAX_FLAGS = 50

/**
 * Finds where a diff changes what the checks run or read. The proofs show that this commit does not
 * need that change to pass. Later work is judged by it, though, so a person should see it.
 */
export async function findFlags(
  checkout: Checkout,
  range: CommitRange,
  files: ChangedFile[],
  commands: string[],
): Promise<Flag[]> {
  if (commands.length === 0 || files.length === 0) return []
  const rootScripts = parseManifest(await readFileAt(checkout, range.base, MANIFEST)).scripts
  const inputs = new CheckInputs(commands, rootScripts)

  const flags: Flag[] = []
  for (const file of files) {
    const oldPath = file.oldPath ?? file.path
    if (path.posix.basename(file.path) === MANIFEST) {
      const texts = await readVersions(checkout, range, file)
      const [before, after] = [parseManifest(texts.before), parseManifest(texts.after)]
      const { scripts } = new CheckInputs(commands, { ...rootScripts, ...before.scripts })
      const reached = new Set([...inputs.scripts, ...scripts])
      flags.push(...flagManifest(file.path, before, after, reached))
    } else if (PYTHON_SETTINGS.test(file.path)) {
      const { before, after } = await readVersions(checkout, range, file)
      if (checkSettingsIn(before) !== checkSettingsIn(after)) flags.push(flagInput(file))
    } else if (
      [file.path, oldPath].some(
        (each) => inputs.reads(each) || (inputs.runs(each) && !isTestSide(each)),
      )
    ) {
      flags.push(flagInput(file))
    }
  }
  return flags.slice(0, MAX_FLAGS)
}

function flagInput({ path: file, oldPath, operation }: ChangedFile): Flag {
  const text = msg(`flag.checkInput.${operation}`, { file: oldPath ?? file })
  return { kind: 'check_config_changed', file, text }
}

/** A file that does not exist on one side is empty there. */
async function readVersions(
  checkout: Checkout,
  { base, head }: CommitRange,
  { path: file, oldPath }: ChangedFile,
): Promise<{ before: string; after: string }> {
  const [before = '', after = ''] = await Promise.all([
    readFileAt(checkout, base, oldPath ?? file),
    readFileAt(checkout, head, file),
  ])
  return { before, after }
}
