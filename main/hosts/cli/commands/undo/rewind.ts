import type { Snapshot } from '#contract/fleet'
import { inEnglish } from '#contract/messages/render'
import { formatAge, oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP, wholeNumber } from '../../options'
import { report } from '../../output'
import { formatTable } from '../../table'

export function declare(command: CliCommand): void {
  command
    .summary("put an agent's files back to a snapshot")
    .description("list an agent's snapshots, or put its files back to one")
    .argument('<agent>', AGENT_HELP)
    .argument('[snapshot]', 'its number', wholeNumber(1, 1_000_000))
    .json()
    .examples({
      'rewind fix-login': 'list its snapshots',
      'rewind fix-login 3': 'go back to the third',
    })
    .runs(rewind)
}

const CAUSES: Record<Snapshot['cause'], string> = {
  start: 'Its start',
  turn: 'A turn',
  rewind: 'A rewind',
  removal: 'Its removal',
}

function rewind(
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
      oneLine(inEnglish(each.note), 70),
    ])
    const table = formatTable(['No.', 'When', 'Saved at', 'Commit', 'Note'], rows)
    return report(
      options,
      snapshots,
      ...(rows.length > 0 ? table : [`${idOf(place)} has no snapshot yet.`]),
    )
  })
}
