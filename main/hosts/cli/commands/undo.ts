import type { Snapshot, Storage, TrashEntry } from '#contract/fleet'
import { counted, formatAge, oneLine } from '../../../system/text'
import { inThisProject, withAgent } from '../engine-session'
import { findAgent, idOf } from '../find-target'
import { EXIT, paint, printProblems, report } from '../output'
import { formatTable } from '../table'

interface CleanupOptions {
  all?: boolean
  dryRun?: boolean
  deleteRemote?: boolean
  json?: boolean
}

const CAUSES: Record<Snapshot['cause'], string> = {
  start: 'Its start',
  turn: 'A turn',
  rewind: 'A rewind',
  removal: 'Its removal',
}

export function rewind(
  id: string,
  snapshot: number | undefined,
  options: { json?: boolean },
): Promise<number> {
  return withAgent(id, async (ask, place) => {
    if (snapshot !== undefined) await ask('snapshot.rewind', { ...place, snapshot })
    const snapshots = await ask('snapshot.list', place)
    if (snapshot !== undefined) {
      const undo = snapshots.at(-1)?.id
      const lines = [
        `${idOf(place)} is back at snapshot ${snapshot}.`,
        `To undo that: wavedeck rewind ${idOf(place)} ${undo}`,
      ]
      return report(options, { id: idOf(place), snapshot, undo }, ...lines)
    }
    const rows = snapshots.map((each) => [
      String(each.id),
      `${formatAge(each.at)} ago`,
      CAUSES[each.cause],
      each.commit.slice(0, 10),
      oneLine(each.note, 70),
    ])
    const table = formatTable(['No.', 'When', 'Saved at', 'Commit', 'Note'], rows)
    return report(
      options,
      snapshots,
      ...(rows.length > 0 ? table : [`${idOf(place)} has no snapshot yet.`]),
    )
  })
}

export function cleanup(ids: string[], options: CleanupOptions): Promise<number> {
  return inThisProject(async (ask, project) => {
    const { dryRun, deleteRemote } = options
    const only = ids.length > 0 ? ids.map((id) => findAgent(project, id)) : undefined
    const all = options.all === true || only !== undefined
    const result = await ask('cleanup.run', { all, only, dryRun, deleteRemote })
    const removed = result.removed.map(({ worktree, branch, ...place }) => ({
      id: idOf(place),
      worktree,
      branch,
    }))
    const kept = result.kept.map(({ why, ...place }) => ({ id: idOf(place), why }))
    printProblems(result.warnings, 'warning')
    const count = counted(removed.length, 'worktree')
    report(
      options,
      { dryRun: dryRun ?? false, removed, kept },
      ...removed.map(({ id }) => `${dryRun ? 'Would remove' : 'Removed'} ${id}`),
      ...kept.map(({ why }) => paint.yellow(`Kept: ${oneLine(why, 1000)}`)),
      dryRun
        ? `${count} would go to the trash.`
        : `${count} went to the trash, from which \`wavedeck restore\` brings one back.`,
    )
    return (only && kept.length > 0) || result.warnings.length > 0 ? EXIT.failed : EXIT.done
  })
}

export function restore(id: string, options: { json?: boolean }): Promise<number> {
  return withAgent(id, async (ask, place) => {
    const { worktree } = await ask('trash.restore', place)
    return report(options, { id: idOf(place), worktree }, `${idOf(place)} is back, in ${worktree}`)
  })
}

export function trash(options: { delete?: string; json?: boolean }): Promise<number> {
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
