import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { readBlob } from '../../git/blobs'
import { readFileAt, type ChangedFile } from '../../git/changed-files'
import type { TreeEdit } from '../../git/trees'
import { CheckInputs } from '../check-inputs'
import type { Check } from '../checks'
import { withBaseTests } from '../syntax/inline-tests'
import { sameCode } from '../syntax/same-code'
import { MANIFEST, parseManifest, TOOL_KEYS } from '../tampering/manifest'
import { PYTHON_SETTINGS, withCheckSettingsOf } from '../tampering/python-settings'
import type { Submission } from './proof'
import { hasTestName, isProductCode, isTestSide } from './test-side'

/** A changed file that has a say in what the checks do, and the edits that take that part of the change back. */
export interface Restoration {
  file: ChangedFile
  /** `script` is what a check runs, and `settings` what its tools read. */
  kind: 'test' | 'script' | 'settings'
  edits: [path: string, edit: TreeEdit][]
}

/** What turns a commit into its own code under the base's tests, fixtures, snapshots, scripts and runner settings. */
export async function findRestorations(
  submission: Submission,
  checks: Check[],
): Promise<Restoration[]> {
  const { repository, base, files, isAnnounced } = submission
  const { scripts } = parseManifest(await readFileAt(repository, base.id, MANIFEST))
  const commands = checks.map(({ command }) => command)
  const inputs = new CheckInputs(commands, scripts)
  const ofProject = new CheckInputs(
    checks.flatMap(({ name, command }) => (name === null ? [] : command)),
    scripts,
  )
  // A task may be meant to change the very program that a `verify:` command runs.
  const isScript = (file: string) =>
    ofProject.runs(file)
      ? !/^(src|lib|app|bin)\//.test(file)
      : inputs.runs(file) && /check|verify|test/i.test(file)

  const restorations: Restoration[] = []
  for (const file of files) {
    const paths = [file.path, file.oldPath ?? file.path]
    if (paths.some(isAnnounced)) continue
    const add = (kind: Restoration['kind'], edits: Restoration['edits']) =>
      void restorations.push({ file, kind, edits })
    const partly = async (
      kind: Restoration['kind'],
      restore: (before: string, after: string) => string | Promise<string>,
    ) => {
      if (!file.new) return
      const before = file.old ? await readBlob(repository, file.old.id) : ''
      const after = await readBlob(repository, file.new.id)
      const text = await restore(before, after)
      if (text !== after) add(kind, [[file.path, { text, mode: file.new.mode }]])
    }

    if (paths.some((each) => inputs.reads(each))) add('settings', reversed(file))
    else if (paths.some(isTestSide)) {
      if (!(await isNeededAsItIs(submission, file))) add('test', reversed(file))
    } else if (paths.some(isScript)) add('script', reversed(file))
    else if (path.posix.basename(file.path) === MANIFEST && file.old)
      await partly('script', (before, after) => withScriptsOf(before, after, commands, scripts))
    else if (PYTHON_SETTINGS.test(file.path)) await partly('settings', withCheckSettingsOf)
    else if (file.path.endsWith('.rs') && file.old)
      await partly('test', async (before, after) =>
        withBaseTests(before, after, await otherRustSources(submission, file)),
      )
  }
  return restorations
}

function reversed({ path: file, oldPath, old }: ChangedFile): Restoration['edits'] {
  return oldPath
    ? [
        [file, null],
        [oldPath, old],
      ]
    : [[file, old]]
}

/** Whether the base's tests can run only with this version of a file. */
async function isNeededAsItIs(
  { repository, files, isAnnounced }: Submission,
  file: ChangedFile,
): Promise<boolean> {
  if (!file.new) return false
  // A test that is meant to change may use a new helper or fixture.
  if (!file.old) return !hasTestName(file.path) && files.some((each) => isAnnounced(each.path))
  // After code has moved, the same test has to import it from its new place.
  const hasCodeMoved = files.some(
    ({ oldPath, path, new: now }) => (oldPath || !now) && isProductCode(oldPath ?? path),
  )
  if (!hasCodeMoved) return false
  const [before, after] = await Promise.all([
    readBlob(repository, file.old.id),
    readBlob(repository, file.new.id),
  ])
  return sameCode(file.path, before, after, { ignoreImports: true })
}

/** A manifest with its new dependencies, and with the old scripts that the checks reach and the old tool settings. */
function withScriptsOf(
  before: string,
  after: string,
  commands: string[],
  rootScripts: Record<string, string>,
): string {
  const [old, now] = [parseManifest(before), parseManifest(after)]
  const reached = [rootScripts, { ...rootScripts, ...old.scripts }].flatMap((scripts) => [
    ...new CheckInputs(commands, scripts).scripts,
  ])
  const changed = reached.filter((name) => old.scripts[name] !== now.scripts[name])
  const tools = TOOL_KEYS.filter((key) => !isDeepStrictEqual(old[key], now[key]))
  if (changed.length + tools.length === 0) return after
  const scripts = {
    ...now.scripts,
    ...Object.fromEntries(changed.map((name) => [name, old.scripts[name]])),
  }
  return JSON.stringify(
    { ...now, ...Object.fromEntries(tools.map((key) => [key, old[key]])), scripts },
    null,
    2,
  )
}

function otherRustSources({ repository, files }: Submission, file: ChangedFile): Promise<string[]> {
  const others = files.filter(
    (each) => each !== file && each.path.endsWith('.rs') && !isTestSide(each.path),
  )
  return Promise.all(others.flatMap(({ new: now }) => (now ? readBlob(repository, now.id) : [])))
}
