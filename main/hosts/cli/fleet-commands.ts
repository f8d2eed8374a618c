import { Option, type Command } from 'commander'
import { CONSOLE_COMMAND } from '../../agents/headless/protocol'
import { AGENT_HELP, JSON_HELP, lazily, repeated, wholeNumber, type Finish } from './options'

/** Starting and following agents outside a plan. Most of these take a planned task too. */
export function addAgentCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)

  program
    .command('spawn')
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
    .option('--agent <name>', 'claude, codex, opencode, gemini or a custom agent')
    .option('--profile <name>', 'a profile of subagent.profiles')
    .option('--image <file>', 'attach an image', repeated)
    .option('--urgent', 'take the next free slot')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/spawn')).spawn))

  program
    .command('continue')
    .description('send an agent a follow-up, and start it again if it has ended')
    .argument('<agent>', AGENT_HELP)
    .argument('<prompt>', 'the follow-up, or - to read it from stdin')
    .option('--image <file>', 'attach an image', repeated)
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/spawn')).continueAgent))

  program
    .command('status')
    .description('list the agents, with their state and cost')
    .option('-w, --watch', 'keep the list up to date')
    .option('-j, --json', JSON_HELP)
    .action(run(async () => (await import('./commands/status')).status))

  program
    .command('attach')
    .description("take an agent's terminal, until Ctrl+] detaches")
    .argument('[agent]', `${AGENT_HELP} (default: the only one under way)`)
    .option('-a, --agent <agent>', 'the same')
    .action(run(async () => (await import('./commands/attach')).attachTo))

  program
    .command('logs')
    .description('print what an agent did and said')
    .argument('<agent>', AGENT_HELP)
    .option('-f, --follow', 'go on printing until the agent ends')
    .option('-t, --tail <lines>', 'how many lines to start with', wholeNumber(0, 10_000_000), 50)
    .action(run(async () => (await import('./commands/logs')).logs))

  program
    .command('dev')
    .description("run worktree.run in an agent's worktree, and print its address")
    .argument('<agent>', AGENT_HELP)
    .option('--open', 'open the address in the browser')
    .action(run(async () => (await import('./commands/dev')).dev))

  // Not for people: it holds the terminal of an agent whose program is run once for each turn.
  program
    .command(`${CONSOLE_COMMAND} <settings>`, { hidden: true })
    .action(async (settings: string) => {
      const { runAgentConsole } = await import('./agent-console/agent-console')
      await runAgentConsole(settings)
    })
}

export function addAttentionCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  const inbox = () => import('./commands/inbox')
  const steering = () => import('./commands/steering')

  program
    .command('inbox')
    .description('list what waits for you, longest first')
    .option('-a, --all', 'in every project that has agents at work')
    .option('--json', JSON_HELP)
    .action(run(async () => (await inbox()).inbox))

  program
    .command('answer')
    .description("answer an agent's question or permission request")
    .argument('<agent>', AGENT_HELP)
    .argument('[answers...]', 'one for each question, or with --deny the reason')
    .option('--allow', 'allow it once')
    .option('--always', 'allow its kind for every agent of this project')
    .option('--deny', 'refuse it')
    .option('--json', JSON_HELP)
    .action(run(async () => (await inbox()).answer))

  program
    .command('permissions')
    .description('list what you have allowed for every agent of this project')
    .option('--revoke <rule>', 'take a rule back')
    .option('--json', JSON_HELP)
    .action(run(async () => (await inbox()).permissions))

  program
    .command('pause')
    .description('freeze one agent, or all of them')
    .argument('[agent]', AGENT_HELP)
    .action(run(async () => (await steering()).pause))

  program
    .command('resume')
    .description('let one agent or all go on, after a pause, a budget or a take-over')
    .argument('[agent]', AGENT_HELP)
    .action(run(async () => (await steering()).resume))

  program
    .command('hurry')
    .description('give a queued agent the next free slot')
    .argument('<agent>', AGENT_HELP)
    .action(run(async () => (await steering()).hurry))

  program
    .command('handover')
    .description('give a task to another agent, with its worktree and a summary')
    .argument('<agent>', AGENT_HELP)
    .argument('<to>', 'claude, codex, opencode, gemini or a custom agent')
    .option('-m, --message <note>', 'what the new agent should know')
    .action(run(async () => (await steering()).handOver))

  program
    .command('kill')
    .description('end an agent and all that it started; its work stays')
    .argument('<agent>', AGENT_HELP)
    .option('-f, --force', 'give it no time to tidy up')
    .option('--json', JSON_HELP)
    .action(run(async () => (await steering()).kill))

  program
    .command('stop')
    .description('end every agent of this project; their work stays')
    .option('--json', JSON_HELP)
    .action(run(async () => (await steering()).stop))
}

export function addUndoCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  const undo = () => import('./commands/undo')

  program
    .command('rewind')
    .description("list an agent's snapshots, or put its files back to one")
    .argument('<agent>', AGENT_HELP)
    .argument('[snapshot]', 'its number', wholeNumber(1, 1_000_000))
    .option('--json', JSON_HELP)
    .action(run(async () => (await undo()).rewind))

  program
    .command('cleanup')
    .description('move the worktrees of merged work, or of the agents named, to the trash')
    .argument('[agents...]', AGENT_HELP)
    .option('-a, --all', 'also those with unmerged work, unless they are under way')
    .option('-d, --dry-run', 'show what would go, and remove nothing')
    .option('--delete-remote', 'also delete their pushed branches')
    .option('--json', JSON_HELP)
    .action(run(async () => (await undo()).cleanup))

  program
    .command('restore')
    .description('bring a worktree back from the trash')
    .argument('<agent>', AGENT_HELP)
    .option('--json', JSON_HELP)
    .action(run(async () => (await undo()).restore))

  program
    .command('trash')
    .description('list the trash, and show disk use')
    .option('--delete <agent>', 'delete one entry for good')
    .option('--json', JSON_HELP)
    .action(run(async () => (await undo()).trash))

  program
    .command('recover')
    .description('resume the agents that a crash or a reboot cut short')
    .option('--validate', 'only report what is cut short or missing')
    .option('--cleanup', 'also move to the trash the agents whose worktree has gone')
    .option('--logs', 'also delete the logs and snapshots that are past their retention')
    .option('-v, --verbose', 'then list every agent')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/recover')).recover))
}
