import path from 'node:path'
import { Option } from 'commander'
import type { CliCommand } from '../../cli-command'
import { inThisProject } from '../../engine-session'
import { PROGRAM_HELP, repeated } from '../../options'
import { paint, report } from '../../output'
import { type PromptOptions, readPrompt, readImage } from './prompt-input'

export function declare(command: CliCommand): void {
  command
    .summary('start one on a prompt, with no plan')
    .alias('new')
    .description('start an agent on a prompt, in a worktree of its own')
    .argument('<prompt>', 'what should be done, or - to read it from stdin')
    .option('-n, --name <name>', 'its name (default: from the prompt)')
    .option('-b, --branch <branch>', 'work on this branch, new or existing')
    .option('--base <branch>', 'start from this branch or commit (default: HEAD)')
    .addOption(
      new Option('--worktree <folder>', 'work in a linked worktree of yours').conflicts('branch'),
    )
    .addOption(
      new Option(
        '--continue-from <agent>',
        "start from another agent's work and last words",
      ).conflicts(['base', 'worktree']),
    )
    .option('--agent <name>', PROGRAM_HELP)
    .option('--profile <name>', 'a profile of subagent.profiles')
    .option('--image <file>', 'attach an image', repeated)
    .option('--urgent', 'take the next free slot')
    .json()
    .completes({ '--agent': 'programs' })
    .examples({
      'spawn "Fix the login redirect" -n fix-login': 'start from HEAD',
      'spawn "Review this" -b my-branch --agent codex': 'Codex, on your branch',
    })
    .runs(spawn)
}

interface SpawnOptions extends PromptOptions {
  name?: string
  branch?: string
  base?: string
  worktree?: string
  continueFrom?: string
  agent?: string
  profile?: string
  urgent?: boolean
}

async function spawn(given: string, options: SpawnOptions): Promise<number> {
  const { name, branch, base, continueFrom, agent, profile, urgent } = options
  const worktree = options.worktree && path.resolve(options.worktree)
  const request = { prompt: await readPrompt(given), images: options.image?.map(readImage) }
  const choices = { name, branch, base, worktree, continueFrom, agent, profile, urgent }
  const spawned = await inThisProject((ask) => ask('agent.spawn', { ...request, ...choices }))
  return report(
    options,
    { id: spawned.id, branch: spawned.branch, worktree: spawned.worktree },
    `Spawned ${paint.bold(spawned.id)} on ${spawned.branch}`,
    paint.dim(`  ${spawned.worktree}`),
    `Watch it with \`wavedeck attach ${spawned.id}\`, or see all with \`wavedeck status\`.`,
  )
}
