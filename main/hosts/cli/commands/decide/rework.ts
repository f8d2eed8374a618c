import { MAX_CANDIDATES } from '#contract/second-opinions'
import { CliCommand, jsonOption } from '../../cli-command'
import { AGENT_HELP, repeated, wholeNumber } from '../../options'
import { printToStderr, report } from '../../output'
import { readPrompt } from '../../prompt-input'
import { BEST_OF_HELP, CANDIDATE_HELP, costLine, entrantsOf } from '../../second-opinions'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('send work back to its agent')
  .description('send a task back to its agent, merged or not, with fresh rounds')
  .examples({
    'rework add-tags/02-PICKER "Keep the old test, and fix the code"': 'with a note',
    'rework add-tags/02-PICKER --best-of 3': 'try again with 3 new agents',
  })
  .argument('<agent>', AGENT_HELP)
  .argument('[note]', 'what its agent should do, or - to read it from stdin')
  .option('--best-of <count>', BEST_OF_HELP, wholeNumber(2, MAX_CANDIDATES))
  .option('--candidate <agent[:model]>', CANDIDATE_HELP, repeated)
  .addOption(jsonOption)
  .action(async (agent, given, options) => {
    const note = given === undefined ? '' : await readPrompt(given)
    const { ask, place, id } = await openAgent(agent)
    const entrants = entrantsOf(options.bestOf, options.candidate)
    if (entrants) {
      const { fleet } = (await ask('project.get', { skipInspection: true })).project
      printToStderr(costLine(entrants.length, 1, fleet.typicalCostUsd) ?? '')
      await ask('contest.start', { ...place, entrants, note })
      return report(
        options,
        { id },
        `${id} has gone to ${entrants.length} new agents. Follow them with \`wavedeck status\`.`,
      )
    }
    await ask('task.rework', { ...place, note })
    report(options, { id }, `${id} has gone back to its agent. Follow it with \`wavedeck status\`.`)
  })
