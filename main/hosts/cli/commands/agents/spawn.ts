import path from 'node:path'
import { Option } from '@commander-js/extra-typings'
import { MAX_CANDIDATES } from '#contract/second-opinions'
import { folderInProject } from '../../../../git/repository'
import { userEnvironment } from '../../../../system/environment'
import { CliCommand, jsonOption } from '../../cli-command'
import { ISSUE_HELP, issueList, PROGRAM_HELP, repeated, wholeNumber } from '../../options'
import { paint, printProblems, printToStderr, report } from '../../output'
import { readImage, readPrompt } from '../../prompt-input'
import {
  BEST_OF_HELP,
  CANDIDATE_HELP,
  costLine,
  entrantsOf,
  suppliedTest,
} from '../../second-opinions'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('start an agent on a prompt, with no plan')
  .alias('new')
  .description('start an agent on a prompt, in a worktree of its own')
  .examples({
    'spawn "Fix the login redirect" -n fix-login': 'start from HEAD',
    'spawn --issue 123': 'resolve an issue on GitHub or GitLab',
    'spawn "Review this" -b my-branch --agent codex': 'Codex, on your branch',
    'spawn "Parse the dates" --best-of 3 --sealed-tests': 'three tries, against hidden tests',
  })
  .completes({ '--agent': 'programs' })
  .argument('[prompt]', 'what should be done, or - to read it from stdin')
  .option('--issue <issue>', ISSUE_HELP, issueList)
  .option('-n, --name <name>', 'its id and branch name (default: from the prompt)')
  .option('-b, --branch <branch>', 'work on this branch, new or existing')
  .option('--base <branch>', 'start from this branch or commit (default: HEAD)')
  .addOption(
    new Option('--worktree <folder>', 'work in a linked worktree of yours').conflicts('branch'),
  )
  .addOption(
    new Option(
      '--continue-from <agent>',
      "start from another agent's work and last message",
    ).conflicts(['base', 'worktree']),
  )
  .option('--agent <name>', `the agent to run: ${PROGRAM_HELP}`)
  .option('--profile <name>', 'a profile of subagent.profiles')
  .option('--model <model>', "such as opus (default: the profile's, or the agent's own)")
  .option('--plan', 'start Claude Code in plan mode, and wait for you to approve its plan')
  .option('--image <file>', 'attach an image of up to 5 MB; may be repeated', repeated)
  .option('--sealed-tests', 'have a second agent write tests that the first cannot see')
  .option('--no-sealed-tests', 'use no sealed tests, whatever gate.sealed_tests says')
  .option(
    '--sealed-file <[path=]file>',
    'a sealed test of your own, with no second agent',
    repeated,
  )
  .option('--best-of <count>', BEST_OF_HELP, wholeNumber(2, MAX_CANDIDATES))
  .option('--candidate <agent[:model]>', CANDIDATE_HELP, repeated)
  .option('--urgent', 'put it first in the queue, for checks too')
  .option('--despite-failing-checks', 'start it although a check fails on its base')
  .addOption(jsonOption)
  .action(async (given, options) => {
    const { json, image, issue: issues, bestOf: count, candidate, sealedFile, ...choices } = options
    const worktree = choices.worktree && path.resolve(choices.worktree)
    const prompt = given === undefined && issues ? undefined : await readPrompt(given ?? '')
    const request = { prompt, issues, images: image?.map(readImage) }
    const bestOf = entrantsOf(count, candidate)
    const { ask, project } = await openProject()
    const sealedFiles = sealedFile?.map((text) => suppliedTest(project, text))
    const { fleet } = (await ask('project.get', { skipInspection: true })).project
    const hasTester = (choices.sealedTests ?? fleet.sealsTests) && !sealedFiles
    const cost = costLine((bestOf?.length ?? 1) + Number(hasTester), 1, fleet.typicalCostUsd)
    if (cost) printToStderr(cost)
    const folder = await folderInProject({ folder: process.cwd(), environment: userEnvironment() })
    const spawned = await ask('agent.spawn', {
      ...request,
      ...choices,
      worktree,
      folder,
      bestOf,
      sealedFiles,
    })
    printProblems(spawned.warnings, 'warning')
    report(
      { json },
      { id: spawned.id, branch: spawned.branch, worktree: spawned.worktree },
      `Spawned ${paint.bold(spawned.id)} on ${spawned.branch}`,
      ...(spawned.worktree ? [paint.dim(`  ${spawned.worktree}`)] : []),
      bestOf
        ? `Watch one with \`wavedeck attach ${spawned.id}@1\`, and compare them with \`wavedeck pick ${spawned.id}\`.`
        : `Watch it with \`wavedeck attach ${spawned.id}\`, or see all with \`wavedeck status\`.`,
    )
  })
