import { inEnglish } from '#contract/messages/render'
import { badInput, refusal } from '../../../../system/problem'
import { counted, oneLine } from '../../../../system/text'
import { openDoubtsOf, taskAt } from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { reportOutcome } from '../../decision'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('waive a doubt about work')
  .description(
    'waive a doubt, such as a test that was meant to change; every other proof must still hold',
  )
  .examples({
    'approve add-tags/02-PICKER': 'its only doubt',
    'approve fix-login 3f9a12c0 -m "The limit is now 20"': 'one of several, with the reason',
  })
  .argument('<agent>', AGENT_HELP)
  .argument('[doubts...]', 'their ids, as `wavedeck inbox` shows them')
  .option('-a, --all', 'every open doubt')
  .option('-m, --message <why>', 'the reason, which is recorded with it')
  .addOption(jsonOption)
  .action(async (agent, named, options) => {
    refuseAgents('approve a doubt')
    const session = await openAgent(agent)
    const { ask, place, id } = session
    const task = taskAt(await ask('project.get', {}), place)
    const open = task ? openDoubtsOf(task) : []
    if (open.length === 0) throw refusal(`${id} has no open doubt.`)
    if (named.length === 0 && open.length > 1 && !options.all) {
      const list = open.map((doubt) => `${doubt.id}  ${oneLine(inEnglish(doubt.summary))}`)
      throw badInput({
        message: `${id} has ${open.length} doubts:\n${list.join('\n')}`,
        remedy: 'Name those that you approve, or give --all.',
      })
    }

    const doubts = named.length > 0 ? [...new Set(named)] : open.map((doubt) => doubt.id)
    await ask('task.approve', { ...place, doubts, why: options.message ?? '' })
    const left = open.filter((doubt) => !doubts.includes(doubt.id)).map((doubt) => doubt.id)
    if (left.length === 0) return reportOutcome(session, options)
    report(
      options,
      { id, open: left },
      `Approved. ${id} still has ${counted(left.length, 'doubt')}: ${left.join(', ')}.`,
    )
  })
