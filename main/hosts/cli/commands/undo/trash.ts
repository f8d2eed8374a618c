import type { Storage, TrashEntry } from '#contract/fleet'
import type { DeletedEntry } from '#contract/workflow'
import { counted, formatAge, oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { findAgent, idOf } from '../../find-target'
import { formatTable, report } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .description('list the trash, and show disk use')
  .examples({
    trash: 'see what can be restored',
    'trash --delete fix-login': 'free its space for good',
  })
  .option('--delete <agent>', 'delete one entry for good')
  .addOption(jsonOption)
  .action(async (options) => {
    const { ask, project } = await openProject()
    if (options.delete !== undefined) await ask('trash.delete', findAgent(project, options.delete))
    const [entries, deleted, storage] = await Promise.all([
      ask('trash.list', {}),
      ask('deleted.list', {}),
      ask('storage.get', {}),
    ])
    const json = {
      entries: entries.map((entry) => ({ id: idOf(entry), ...entry })),
      deleted,
      storage,
    }
    const table = formatTable(['Agent', 'Removed', 'Kept until', 'What'], entries.map(trashRow))
    report(
      options,
      json,
      ...(entries.length + deleted.length === 0 ? ['The trash is empty.', ''] : []),
      ...(entries.length > 0 ? [...table, ''] : []),
      ...(deleted.length > 0 ? [...describeDeleted(deleted), ''] : []),
      ...describeStorage(storage),
    )
  })

function trashRow(entry: TrashEntry): string[] {
  const until = entry.expiresAt?.slice(0, 10) ?? 'you delete it'
  return [idOf(entry), `${formatAge(entry.removedAt)} ago`, until, oneLine(entry.name, 60)]
}

function describeDeleted(deleted: DeletedEntry[]): string[] {
  const rows = deleted.map(({ name, deletedAt }) => [oneLine(name), `${formatAge(deletedAt)} ago`])
  return formatTable(['Change or document', 'Deleted'], rows)
}

function describeStorage(storage: Storage): string[] {
  const { worktrees, snapshotBytes, logBytes, snapshotDays, logDays } = storage
  const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`
  const inWorktrees = worktrees.reduce((sum, { bytes }) => sum + bytes, 0)
  return formatTable(
    ['On disk', 'Size', 'Kept'],
    [
      [counted(worktrees.length, 'worktree'), megabytes(inWorktrees), 'until cleaned up'],
      ['Clean checkouts and installs', megabytes(storage.cacheBytes), 'until cleaned up'],
      ['Snapshots', megabytes(snapshotBytes), counted(snapshotDays, 'day')],
      ['Logs and records', megabytes(logBytes), `logs for ${counted(logDays, 'day')}`],
    ],
  )
}
