import { Option } from '@commander-js/extra-typings'
import { inEnglish } from '#contract/messages/render'
import type { Result } from '#contract/requests'
import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { interruptible } from '../../lifetime'
import { DELIVERED_HELP } from '../../options'
import { report } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { openDelivery } from '../../session'

export default new CliCommand()
  .summary('add finished work to your branch')
  .description('merge finished work into your branch')
  .examples({
    'land add-tags': 'check the result, then add a commit for each task',
    'land fix-login --squash -m "Fix the login"': 'as one commit',
  })
  .argument('[target]', DELIVERED_HELP)
  .addOption(new Option('--squash', 'make one commit of it').conflicts('merge'))
  .option('--merge', 'keep every commit, in place of one for each task')
  .option('-m, --message <text>', 'the message of the merge commit; without --merge, it squashes')
  .option('--into <branch>', "land in this local branch, instead of the work's base")
  .option('--unfinished', 'land what there is, although not every task is completed')
  .option('--skip-checks', 'do not check the merged result first')
  .addOption(jsonOption)
  .action(async (target, { json, ...options }) => {
    refuseAgents('land work')
    const { ask, change } = await openDelivery(target)
    // Ctrl+C ends the checks, which the engine would otherwise go on with.
    const cancel = () => ask('delivery.cancel', { change })
    const landed = await interruptible(ask('delivery.land', { change, ...options }), cancel)
    report({ json }, landed, describeLanding(landed))
  })

function describeLanding({ how, branch, into, commit, verdict }: Result<'delivery.land'>): string {
  if (how === 'already') return `${into} already has the work of ${branch}.`
  const ways = {
    per_task: 'with a commit for each task',
    fast_forward: 'by a fast-forward',
    merge: 'by a merge',
    squash: 'as one commit',
  }
  const landed = `Landed ${branch} in ${into} ${ways[how]}, at ${commit.slice(0, 7)}.`
  return [landed, ...verdict.map((line) => oneLine(inEnglish(line), 600))].join('\n')
}
