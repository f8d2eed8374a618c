import fs from 'node:fs'
import { msg, type Message } from '#contract/message'
import type { FileReport } from '#contract/workflow'
import { encode } from '../../specs/encoding'
import { projectPath, SPEC_FOLDER } from '../../specs/paths'
import { readTextFile } from '../../specs/text-file'
import { leadsInside, staysInOwnFolder } from '../../system/create-file'
import { errorCode } from '../../system/error-code'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { errorMessage, ProblemError } from '../../system/problem'

/** What to do with a file that is there. `save` keeps a copy of it first. */
export type Decision = { keep: Message } | { write: string; save?: boolean }

interface Placement {
  file: string
  /** For a file that does not exist. */
  text: string
  ifPresent: (current: string) => Decision
  /**
   * The file belongs outside the project, where any link was made by the user and may be followed.
   */
  isOutside?: boolean
}

/** Creates or updates one file. A file that cannot be written is reported, and stops no other. */
export function placeFile(root: string, placement: Placement): FileReport {
  return reportOn(root, placement.file, () => write(root, placement))
}

/** Deletes a file of the project if it holds only our own text. Undefined if there is none. */
export function removeFile(
  root: string,
  file: string,
  isOurs: (text: string) => boolean,
): FileReport | undefined {
  if (!fs.existsSync(file)) return undefined
  return reportOn(root, file, () => {
    if (!leadsInside(root, file)) return { outcome: 'kept', note: msg('setup.linksOutOfProject') }
    if (!isOurs(readTextFile(root, file)?.text ?? ''))
      return { outcome: 'kept', note: msg('setup.hasOwnText') }
    fs.rmSync(file)
    return { outcome: 'removed' }
  })
}

function reportOn(root: string, file: string, step: () => Omit<FileReport, 'path'>): FileReport {
  const path = projectPath(root, file)
  try {
    return { path, ...step() }
  } catch (error) {
    if (error instanceof ProblemError) return { path, outcome: 'kept', note: errorMessage(error) }
    const code = errorCode(error)
    if (code === undefined) throw error
    return { path, outcome: 'kept', note: msg('setup.notWritable', { code }) }
  }
}

/** Copies a file to `<name>.bak`, an ending that no tool takes for a command or a template. */
export function saveBeside(root: string, file: string): Message {
  for (let count = 1; ; count++) {
    const copy = `${file}.bak${count > 1 ? `-${count}` : ''}`
    if (fs.lstatSync(copy, { throwIfNoEntry: false })) continue
    fs.copyFileSync(file, copy, fs.constants.COPYFILE_EXCL)
    return msg('setup.savedAs', { file: projectPath(root, copy) })
  }
}

function write(root: string, placement: Placement): Omit<FileReport, 'path'> {
  const { file, text, ifPresent, isOutside } = placement
  if (!isOutside && !leadsInside(root, file))
    return { outcome: 'kept', note: msg('setup.linksOutOfProject') }
  if (unlessMissing(() => fs.lstatSync(file))?.isSymbolicLink())
    return { outcome: 'kept', note: msg('setup.isLink') }
  if (
    projectPath(root, file).startsWith(`${SPEC_FOLDER}/`) &&
    !staysInOwnFolder(root, SPEC_FOLDER, file)
  )
    return { outcome: 'kept', note: msg('setup.linksOutOfFolder', { folder: SPEC_FOLDER }) }

  const current = readTextFile(root, file)
  if (!current) {
    writeFileAtomic(file, text)
    return { outcome: 'created' }
  }
  if (current.text.replaceAll('\r\n', '\n') === text) return { outcome: 'unchanged' }
  const decision = ifPresent(current.text)
  if ('keep' in decision) return { outcome: 'kept', note: decision.keep }
  if (decision.write === current.text) return { outcome: 'unchanged' }
  if (!decision.save) {
    writeFileAtomic(file, encode(decision.write, current.encoding))
    return { outcome: 'updated' }
  }
  const note = saveBeside(root, file)
  writeFileAtomic(file, decision.write)
  return { outcome: 'updated', note }
}
