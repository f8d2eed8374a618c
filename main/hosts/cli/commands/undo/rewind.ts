import type { Snapshot } from '#contract/fleet'
import { inEnglish } from '#contract/messages/render'
import { formatAge, oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { AGENT_HELP, wholeNumber } from '../../options'
import { formatTable, report } from '../../output'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary("put an agent's files back to a snapshot")
  .description("list an agent's snapshots, or put its files back to one")
  .examples({
    'rewind fix-login': 'list its snapshots',
    'rewind fix-login 3': 'go back to snapshot 3',
  })
  .argument('<agent>', AGENT_HELP)
  .argument('[snapshot]', 'its number', wholeNumber(1, 1_000_000))
  .addOption(jsonOption)
  .action(async (agent, snapshot, options) => {
    const { ask, place, id } = await openAgent(agent)
    if (snapshot !== undefined) await ask('snapshot.rewind', { ...place, snapshot })
    const snapshots = await ask('snapshot.list', place)
    if (snapshot !== undefined) {
      const undo = snapshots.at(-1)?.id
      const lines = [
        `${id} is back at snapshot ${snapshot}.`,
        `To undo that: wavedeck rewind ${id} ${undo}`,
      ]
      return report(options, { id, snapshot, undo }, ...lines)
    }
    const rows = snapshots.map((each) => [
      String(each.id),
      `${formatAge(each.at)} ago`,
      CAUSES[each.cause],
      each.commit.slice(0, 10),
      oneLine(inEnglish(each.note), 70),
    ])
    const table = formatTable(['Snapshot', 'When', 'Saved', 'Commit', 'Note'], rows)
    report(options, snapshots, ...(rows.length > 0 ? table : [`${id} has no snapshot yet.`]))
  })

const CAUSES: Record<Snapshot['cause'], string> = {
  start: 'At the start',
  turn: 'After a turn',
  rewind: 'Set aside',
  removal: 'Before removal',
}
