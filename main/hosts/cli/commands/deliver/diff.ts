import path from 'node:path'
import type { DiffFile } from '#contract/delivery'
import { badInput, ProblemError } from '../../../../system/problem'
import { counted, oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { paintDiffLine } from '../../printing/file-reports'
import { OPTIONAL_TARGET_HELP } from '../../options'
import { paint, print, printJson, printTable, printToStderr } from '../../output'
import { openWork, type Ask } from '../../session'

export default new CliCommand()
  .summary("show an agent's or a change's work")
  .description("show a task's, a change's or an agent's work, committed or not")
  .examples({
    'diff add-tags --stat': 'the files that a change touches',
    'diff fix-login src': "an agent's work in one folder",
  })
  .argument('[target]', OPTIONAL_TARGET_HELP)
  .argument('[paths...]', 'only these files or folders, from the top of the repository')
  .option('--stat', 'list the files, without their lines')
  .option('--since-review', 'only what changed since your last review')
  .addOption(jsonOption)
  .action(async (target, paths, { stat, sinceReview, json }) => {
    const { ask, change, task } = await openWork(target)
    const diff = await ask('diff.get', { change, task, sinceReview })
    const files = filesUnder(diff.files, paths)
    if (sinceReview && !diff.reviewedAt)
      printToStderr('There is no earlier review, so this is all.')

    if (json) {
      const described = []
      for (const file of files)
        described.push({ ...file, hunks: stat ? null : await hunksOf(ask, file) })
      printJson({ ...diff, files: described })
    } else if (files.length === 0) printToStderr('No file is different.')
    else if (stat) printFiles(files)
    else for (const file of files) printPatch(file, await hunksOf(ask, file))
  })

const NOT_SHOWN: Partial<Record<DiffFile['kind'], string>> = {
  binary: 'The file is binary.',
  huge: 'The file is too large to show.',
  submodule: 'The submodule is at another commit.',
}

/** With no paths, all of them. */
export function filesUnder(files: DiffFile[], paths: string[]): DiffFile[] {
  const tests = paths.map((given) => {
    const name = path.posix.normalize(given).replace(/\/$/, '')
    const isUnder = (file: DiffFile) =>
      name === '.' || [file.path, file.oldPath].includes(name) || file.path.startsWith(`${name}/`)
    if (!files.some(isUnder)) throw notInDiff(given)
    return isUnder
  })
  return files.filter((file) => tests.length === 0 || tests.some((isUnder) => isUnder(file)))
}

export function notInDiff(file: string): ProblemError {
  return badInput({
    file,
    message: 'This is not in the diff.',
    remedy: '`wavedeck diff --stat` lists the files, from the top of the repository.',
  })
}

export function printFiles(files: DiffFile[]): void {
  const rows = files.map(({ path, oldPath, operation, kind, added, removed, isViewed }) => [
    oneLine(oldPath ? `${oldPath} → ${path}` : path),
    operation,
    kind === 'binary' ? kind : `${paint.green(`+${added}`)} ${paint.red(`-${removed}`)}`,
    isViewed ? 'yes' : '',
  ])
  printTable(['File', 'Change', 'Lines', 'Viewed'], rows)
  const viewed = files.filter(({ isViewed }) => isViewed).length
  print(`${counted(files.length, 'file')}, ${viewed} viewed.`)
}

async function hunksOf(ask: Ask, file: DiffFile): Promise<string | null> {
  if (NOT_SHOWN[file.kind]) return null
  return (await ask('diff.file', { old: file.old?.id ?? null, new: file.new?.id ?? null })).hunks
}

function printPatch(file: DiffFile, hunks: string | null): void {
  const [from, to] = [oneLine(file.oldPath ?? file.path, Infinity), oneLine(file.path, Infinity)]
  const header = [`diff --git a/${from} b/${to}`, ...modeLines(file)]
  if (file.oldPath) header.push(`rename from ${from}`, `rename to ${to}`)
  if (hunks) header.push(file.old ? `--- a/${from}` : '--- /dev/null')
  if (hunks) header.push(file.new ? `+++ b/${to}` : '+++ /dev/null')
  print(paint.bold(header.join('\n')))

  if (hunks === null) print(paint.dim(NOT_SHOWN[file.kind]))
  // A file's content must not act on a terminal. A pipe gets it as it is.
  else if (!process.stdout.isTTY) process.stdout.write(hunks)
  else if (hunks) print(hunks.trimEnd().split('\n').map(paintDiffLine).join('\n'))
}

function modeLines({ old, new: now }: DiffFile): string[] {
  if (!old) return [`new file mode ${now?.mode}`]
  if (!now) return [`deleted file mode ${old.mode}`]
  return old.mode === now.mode ? [] : [`old mode ${old.mode}`, `new mode ${now.mode}`]
}
