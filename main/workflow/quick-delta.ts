import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { render } from '#contract/messages/languages'
import type { QuickDelta } from '#contract/workflow'
import { changedFiles, type ChangedFile } from '../git/changed-files'
import type { Checkout } from '../git/core'
import { resolveCommit } from '../git/refs'
import { hasUnmergedFiles } from '../git/status'
import { emptyTree, stagedTree, workingTree } from '../git/trees'
import type { Config } from '../specs/config'
import { firstFree } from '../specs/name-from'
import { archiveFolder, projectPath, SPEC_FOLDER } from '../specs/paths'
import { languageOf, readTemplate, renderTemplate } from '../specs/templates'
import { writeTextFile } from '../specs/text-file'
import { localTime } from '../system/local-time'
import { badInput, explained } from '../system/problem'
import { inertMarkdown } from '../system/text'

const OPERATIONS = {
  added: 'ADDED',
  modified: 'MODIFIED',
  deleted: 'REMOVED',
  renamed: 'RENAMED',
} as const

/** Records a small change that needed no plan, straight into the archive. */
export async function recordQuickDelta(
  repository: Checkout,
  config: Config,
  message: string,
): Promise<QuickDelta> {
  const root = repository.folder
  if (await hasUnmergedFiles(repository)) throw badInput(explained('quickDelta.conflicts'))
  const head = await resolveCommit(repository, 'HEAD')
  const { source, changed } = await findChanges(repository, head)
  if (changed.length === 0) throw badInput(explained('quickDelta.nothing'))
  const files = changed.map((file) => ({ ...file, operation: OPERATIONS[file.operation] }))

  const { day, time } = localTime()
  const language = languageOf(config.language, message)
  const sum = (side: 'added' | 'removed') => files.reduce((total, file) => total + file[side], 0)
  const text = renderTemplate(readTemplate(root, 'quick-delta', language), {
    message: inertMarkdown(message),
    date: `${day} ${time}`,
    source: render(msg(`quickDelta.source.${source}`), language),
    commit: head?.slice(0, 10) ?? '-',
    files: files.map(row).join('\n'),
    count: render(msg('unit.files', { count: files.length }), language),
    added: sum('added'),
    removed: sum('removed'),
  })
  const name = `quick-${day.replaceAll('-', '')}-${time.replaceAll(':', '')}-${slugOf(message)}`
  const folder = firstFree(path.join(archiveFolder(root), name), (each) => !fs.existsSync(each))
  const file = path.join(folder, 'mini-proposal.md')
  writeTextFile(root, file, text)
  return { path: projectPath(root, file), source, files }
}

async function findChanges(
  repository: Checkout,
  head: string | undefined,
): Promise<{ source: QuickDelta['source']; changed: ChangedFile[] }> {
  const base = head ?? (await emptyTree(repository))
  const staged = await changedFiles(repository, { base, head: await stagedTree(repository) })
  if (staged.length > 0) return { source: 'staged', changed: staged }
  // Earlier quick deltas and files written by a run are not counted as the user's changes.
  const everything = await changedFiles(repository, { base, head: await workingTree(repository) })
  const uncommitted = everything.filter((file) => !file.path.startsWith(`${SPEC_FOLDER}/`))
  if (uncommitted.length > 0 || !head) return { source: 'uncommitted', changed: uncommitted }
  const parent = (await resolveCommit(repository, `${head}^`)) ?? (await emptyTree(repository))
  return { source: 'last_commit', changed: await changedFiles(repository, { base: parent, head }) }
}

function row(file: QuickDelta['files'][number]): string {
  const name = [file.oldPath, file.path]
    .flatMap((each) => (each ? inertMarkdown(each) : []))
    .join(' → ')
  return `| ${name} | ${file.operation} | +${file.added} | -${file.removed} |`
}

function slugOf(message: string): string {
  const words = message.toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, '')
  return (
    [...words]
      .slice(0, 30)
      .join('')
      .replace(/[\s-]+/g, '-')
      .replace(/^-|-$/g, '') || 'change'
  )
}
