import type { Storage, TrashEntry } from '#contract/fleet'
import { counted, formatAge, oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { inThisProject } from '../../engine-session'
import { findAgent, idOf } from '../../find-target'
import { report } from '../../output'
import { formatTable } from '../../table'

export function declare(command: CliCommand): void {
  command
    .summary('list the trash, and show disk use')
    .description('list the trash, and show disk use')
    .option('--delete <agent>', 'delete one entry for good')
    .json()
    .examples({
      trash: 'see what can be restored',
      'trash --delete fix-login': 'free its space for good',
    })
    .runs(trash)
}

function trash(options: { delete?: string; json?: boolean }): Promise<number> {
  return inThisProject(async (ask, project) => {
    if (options.delete !== undefined) await ask('trash.delete', findAgent(project, options.delete))
    const [entries, storage] = await Promise.all([ask('trash.list', {}), ask('storage.get', {})])
    const json = { entries: entries.map((entry) => ({ id: idOf(entry), ...entry })), storage }
    const table = formatTable(['Agent', 'Removed', 'Kept until', 'What'], entries.map(trashRow))
    return report(
      options,
      json,
      ...(entries.length > 0 ? table : ['The trash is empty.']),
      '',
      ...describeStorage(storage),
    )
  })
}

function trashRow(entry: TrashEntry): string[] {
  const until = entry.expiresAt?.slice(0, 10) ?? 'you delete it'
  return [idOf(entry), `${formatAge(entry.removedAt)} ago`, until, oneLine(entry.name, 60)]
}

function describeStorage({
  worktrees,
  snapshotBytes,
  logBytes,
  snapshotDays,
  logDays,
}: Storage): string[] {
  const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`
  const inWorktrees = worktrees.reduce((sum, { bytes }) => sum + bytes, 0)
  return formatTable(
    ['On disk', 'Size', 'Kept'],
    [
      [counted(worktrees.length, 'worktree'), megabytes(inWorktrees), 'until cleaned up'],
      ['Snapshots', megabytes(snapshotBytes), counted(snapshotDays, 'day')],
      ['Logs and records', megabytes(logBytes), `logs for ${counted(logDays, 'day')}`],
    ],
  )
}
