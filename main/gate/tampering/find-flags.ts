import path from 'node:path'
import type { Flag } from '#contract/flag'
import { msg } from '#contract/message'
import { readFileAt, type ChangedFile, type CommitRange } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import { CheckInputs } from './check-inputs'
import { flagManifest, MANIFEST, parseManifest } from './manifest'
import { checkSettingsIn, PYTHON_SETTINGS } from './python-settings'
import { flagTests, isTestFile, mayHoldTests } from './test-files'

/** A person can take in no more, and the diff is there for the rest. */
const MAX_FLAGS = 50

/**
 * Finds where a diff weakens the checks that judge it. These are patterns and not proof, so a flag is
 * shown to the user and to the supervisor, and fails nothing by itself.
 */
export async function findFlags(
  checkout: Checkout,
  range: CommitRange,
  files: ChangedFile[],
  commands: string[],
): Promise<Flag[]> {
  const inTests = await flagsInTests(checkout, range, files)
  const flagged = new Set(inTests.map(({ file }) => file))
  const others = files.filter((file) => !flagged.has(file.path))
  const inChecks = await flagsInChecks(checkout, range, others, commands)
  // An edited check comes first, so that many flagged tests cannot push it off the list.
  return [...inChecks, ...inTests].slice(0, MAX_FLAGS)
}

async function flagsInTests(
  checkout: Checkout,
  range: CommitRange,
  files: ChangedFile[],
): Promise<Flag[]> {
  const tests = files.filter((file) => mayHoldTests(file.path) || isTestFile(file.oldPath ?? ''))
  const flags: Flag[] = []
  for (const file of tests)
    flags.push(...flagTests(file, await readVersions(checkout, range, file)))
  return flags
}

async function flagsInChecks(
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
    } else if ((inputs.includes(file.path) || inputs.includes(oldPath)) && !onlyAddsTests(file)) {
      flags.push(flagInput(file))
    }
  }
  return flags
}

function flagInput({ path: file, oldPath, operation }: ChangedFile): Flag {
  const text = msg(`flag.checkInput.${operation}`, { file: oldPath ?? file })
  return { kind: 'check_config_changed', file, text }
}

/** Writing the test that a `verify:` command names is the job itself. */
function onlyAddsTests({ path: file, removed }: ChangedFile): boolean {
  const isHarness = /\.sh$|(^|\/)conftest\.py$|\.(config|setup)\.\w+$/.test(file)
  return isTestFile(file) && !isHarness && removed === 0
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
