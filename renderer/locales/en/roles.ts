export const roles = {
  roles: {
    title: 'Roles',
    pair: 'Codex + OpenCode',
    pairHint: 'OpenCode works, and Codex reviews all of it',
    names: {
      executor: 'Executor',
      reviewer: 'Reviewer',
      documenter: 'Documenter',
      designer: 'Designers',
      tester: 'Tester',
    },
    uses: {
      executor:
        'Runs planned tasks. If you choose another agent than Claude, a Claude that you start plans the work and delegates the edits to it.',
      reviewer: 'Is the supervisor, and answers a lead’s requests for a review.',
      documenter: 'Gets a task that is sent back for its documentation alone.',
      tester: 'Writes the sealed tests of the tasks that have them.',
      designer: 'Each drafts a plan, and the first merges the drafts for your approval.',
    },
    sources: {
      session: 'The session’s file is in force.',
      project: 'The project’s file is in force.',
      system: 'The system’s file is in force.',
      default: 'No roles file is in force, so the default agent has every role.',
    },
    scope: 'Save changes for',
    scopes: { session: 'Session', project: 'Project', system: 'System' },
    scopeHints: {
      session: 'For you, in this checkout. Git ignores the file.',
      project: 'For everyone who has this repository, once you commit the file.',
      system: 'For all your projects that have no roles file of their own.',
    },
    hidden:
      'A change is saved there, but does not show or count here: the {{source}}’s file comes first.',
    clear: 'Clear the session’s roles',
    skipped: 'Skipped.',
    merges: 'merges the drafts',
    lastDesigner: 'A plan needs at least one designer.',
  },
  assignment: {
    works: '{{agent}} does the work.',
    leads: '{{agent}} leads, and {{executor}} does the work.',
    reviews: '{{agent}} reviews it.',
    willLead:
      'Claude will be a lead: it only reads, and {{executor}}, the executor, makes its changes.',
    lead: '{{agent}}, as a lead',
    executorTab: 'Executor: {{agent}}',
    idle: 'Idle',
    showExecutor: 'Show the executor’s terminal',
    designerTab: '{{title}}, by {{agent}}',
    reviewedBy: '({{agent}})',
    ofExecutor: 'The executor ({{agent}})',
    builtIn: '{{agent}}, as installed on this machine. It gets to see your code.',
  },
  handOver: {
    open: 'Hand over to…',
    hint: 'Another agent goes on in the same worktree',
    title: 'Hand {{task}} over',
    about:
      'Its agent ({{agent}}) stops, and the new one goes on in the same worktree. It is told which files have changed, and what was last said.',
    notBegun: 'The task has not begun. In its turn, the new agent runs it instead of {{agent}}.',
    agent: 'New agent',
    agentNeeded: 'Choose an agent first.',
    note: 'Note for the new agent (optional)',
    submit: 'Hand over',
    isMerged: 'It is already completed.',
  },
} as const
