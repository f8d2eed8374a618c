import { key } from '../setting-words'

const profile = {
  model: key('Model', 'The default agent’s model, such as `sonnet`.', 'Your own'),
  timeout: key('Time limit', 'Working time in milliseconds. `0` is no limit.', 'None'),
  permissionMode: key('Permission mode', 'What Claude Code may do without asking you.'),
  tools: key('Tools', 'The only tools that an agent has, one a line.', 'Your own'),
  allow: key('Allowed', 'Uses that need no approval, one a line, such as `Bash(npm test *)`.'),
}

const dimension = (name: string) => ({
  weight: key(`${name}: weight`, 'Its share of the score. Only the ratios matter.'),
  keywords: key(`${name}: keywords`, 'An item with one of these words counts here.'),
})

/** Shaped like `config.yaml`. `*` is any entry of a collection, and `entries` words the collection. */
const keys = {
  language: key('Language', 'Of templates and reports.', 'Each change’s own'),
  tech_requirements_sources: key('Rules for plans', 'Files that a plan must respect, one a line.'),
  agents: {
    default: key('Default agent', 'Runs what you start, and has every role that no file gives.'),
    skip_permissions: key('Skip permissions', 'Agents never ask before they act.'),
    models: {
      entries: key('Models of other agents', 'By the agent’s name, such as `codex`.'),
      '*': key('Model', 'The model that this agent is started with.'),
    },
    custom: {
      entries: key('Custom agents', 'Any program can be an agent. Exit code 0 ends its turn.'),
      '*': { command: key('Command', 'The program and its arguments, one a line. No shell.') },
    },
  },
  subagent: {
    max_concurrent: key('Agents at once', 'Any more wait in a queue.'),
    schedule: key('Schedule', 'With `eager`, a task waits only for wave 0 and what it needs.'),
    common: profile,
    profiles: {
      entries: key('Named profiles', 'A task or an agent can use one. It inherits what it omits.'),
      '*': profile,
    },
  },
  worktree: {
    copy: key('Files to copy', 'From your checkout, one a line. They are never committed.'),
    setup: key('Set-up', 'A shell command that runs before the agent starts.'),
    teardown: key('Teardown', 'A shell command that runs before a worktree is removed.'),
    run: key('Dev server', 'A shell command that serves on `$WAVEDECK_PORT`.'),
    submodules: key('Submodules', 'Checks them out in each worktree.'),
    lfs: key('Git LFS', 'Fetches LFS files. Off leaves them as pointers.'),
  },
  gate: {
    checks: {
      entries: key('Checks', 'Shell commands that must exit with 0 before work passes.'),
      '*': key('Command', 'It runs on each task’s commit, and on the merged result.'),
    },
    max_rounds: key('Rounds', 'How often a task may be checked before it counts as failed.'),
    max_parallel: key('Commands at once', 'For set-up commands and checks together.'),
    timeout_seconds: key('Time limit', 'Seconds that one command may take.'),
  },
  supervisor: {
    enabled: key('Review every task', 'Work passes only once the reviewer approves it.'),
    model: key('Model', 'The model that reviews.', 'Your own'),
    context: key('Context', 'With `fork`, it also sees the agent’s conversation.'),
    max_iterations: key('Refusals', 'How many a task may get before it counts as failed.'),
    timeout_seconds: key('Time limit', 'Seconds that one review may take.'),
    planning: {
      enabled: key('Read planning files', 'The plan, findings and progress that an agent keeps.'),
      auto_init: key('Create planning files', 'Gives every task a set of them to fill in.'),
      require_complete: key('Require a complete plan', 'An unfinished phase refuses the work.'),
      files: {
        task_plan: key('Plan file', 'Where an agent keeps its goal and phases.'),
        findings: key('Findings file', 'Where an agent keeps what it has learnt.'),
        progress: key('Progress file', 'Where an agent logs what it has done.'),
      },
    },
  },
  budget: {
    task_usd: key('For a task', 'The estimated dollars at which it pauses and asks.', 'None'),
    change_usd: key('For a change', 'The same, for all its tasks together.', 'None'),
  },
  logs: { keep_days: key('Logs', 'Days for which agents’ output is kept.') },
  snapshots: { keep_days: key('Snapshots', 'Days for which you can rewind or restore.') },
  pr: {
    remote: key('Remote', 'Where a pull request’s branch is pushed.'),
    base: key('Base branch', 'The branch that it is against.', 'Found by itself'),
    draft: key('Open as a draft', 'It asks for no review until you mark it ready.'),
    auto_labels: key('Add a label', 'For the kind of change that it is.'),
    template: key('Template', 'A file of the project that words its body.', 'Built in'),
  },
  scoring: {
    pass_threshold: key('Threshold', 'The score that each task needs, from 0 to 100.'),
    auto_retry: key('Retry after scoring', 'Scoring a change runs its failing tasks again, once.'),
    dimensions: {
      functionality: dimension('Functionality'),
      code_quality: dimension('Code quality'),
      test_coverage: dimension('Tests'),
      documentation: dimension('Documentation'),
    },
  },
  lock: {
    timeout_minutes: key('Expiry', 'Minutes that another machine’s lock lasts unless renewed.'),
    cleanup_on_start: key('Clean up on start', 'A run frees dead and expired locks first.'),
    use_git_commit: key(
      'Share locks through Git',
      'Pushes locks to a remote, so that two machines never run one task.',
    ),
    remote: key('Remote', 'The Git remote that holds the shared locks.'),
  },
}

export const settings = {
  settings: {
    title: 'Settings',
    filter: 'Filter settings',
    noMatches: 'No setting matches.',
    file: 'The rest is saved in `.cc-spec/config.yaml` as you go. Your comments there are kept.',
    groups: {
      agents: 'Agents',
      profiles: 'Profiles',
      gate: 'The gate',
      worktrees: 'Worktrees',
      supervisor: 'Supervisor',
      budget: 'Budgets',
      pr: 'Pull requests',
      scoring: 'Scoring',
      planning: 'Planning',
      retention: 'Retention',
      locks: 'Locks',
      other: 'Other',
    },
    default: 'Default: {{value}}',
    on: 'on',
    off: 'off',
    none: 'None',
    inherited: 'Inherited',
    reset: 'Reset {{key}}',
    resetHint: 'Back to the default',
    remove: 'Remove {{key}}',
    newName: 'New name in {{key}}',
    namePlaceholder: 'Name of a new one',
    add: 'Add',
    nameNeeded: 'Type a name first.',
    nameTaken: 'That name is in use.',
    skipWarning:
      'With this, an agent runs any command with your rights, without asking. It can delete files outside its worktree, read your secrets and push. Use it only on a machine that you can afford to lose.',
    keys,
  },
} as const
