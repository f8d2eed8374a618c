export const board = {
  state: {
    pending: 'Pending',
    starting: 'Starting',
    running: 'Running',
    waiting_input: 'Needs you',
    paused: 'Paused',
    reviewing: 'Checking',
    finished: 'Merged into the change',
    passed: 'Ready for your review',
    landed: 'Landed in your branch',
    failed: 'Failed',
    unproved: 'Marked done, not merged',
    sideFinished: 'Finished',
  },
  run: {
    running: 'Running',
    paused: 'Paused',
    start: 'Run',
    rest: 'Run the rest',
    stalledOne: 'The run has ended. {{task}} is ready, but will not start until you run it.',
    stalledMany:
      'The run has ended. {{number}} tasks are ready, but will not start until you run them.',
    leftOutOne: '{{task}} is not part of this run, and will not start until you run it.',
    leftOutMany:
      '{{number}} waiting tasks are not part of this run, and will not start until you run them.',
    stalledPlans: 'Plans that can continue',
    resume: 'Resume',
    pause: 'Pause',
    stop: 'Stop',
    startHint: 'Run every unfinished task, wave by wave',
    stopHint: 'End the agents. Their work stays, and the next run continues from it',
    progress: '{{done}} of {{total}} merged',
  },
  blocked: {
    problems: 'Fix the problems shown on the board first.',
    noTasks: 'The plan has no tasks yet.',
    allDone: 'Every task is completed.',
    alreadyRunning: 'The change is already running.',
    alreadyPaused: 'It is already paused.',
    notRunning: 'The change is not running.',
    nothingToUndo: 'There is no edit to undo.',
    nothingToRedo: 'There is no edit to redo.',
    underWay: 'The task is already under way.',
    notUnderWay: 'The task is not under way.',
    completed: 'The task is already completed.',
    noWork: 'The task has no worktree, so there is no work to act on.',
    busy: 'The task is being worked on. Pause it, or wait for its turn to end.',
    cannotMove: '{{task}} is under way, so it cannot be moved.',
    cannotMoveRemedy: 'Stop it first. Its work is kept.',
    stopFirst: 'The task is under way. Stop it first.',
    noDoubt: 'The task has no open doubt.',
    reasonNeeded: 'Give a reason first.',
    rerunning: 'It is running again.',
    checkingBase: 'The checks are running on the change branch.',
    inProgress: 'Waiting for an answer.',
  },
  task: {
    run: 'Run task',
    pause: 'Pause task',
    stop: 'Stop task',
    shell: 'Open a shell in its worktree',
    diff_one: '{{added}} lines added and {{removed}} removed, in {{count}} file',
    diff_other: '{{added}} lines added and {{removed}} removed, in {{count}} files',
    next: {
      resume: 'Resume',
      approve: 'Review the commands',
      handBack: 'Hand back',
      setDraftAside: 'Set draft aside and go on',
      continue: 'Continue',
      runAnyway: 'Run anyway',
      checkNow: 'Check now',
      retry: 'Retry',
      answer: 'Go to the terminal',
    },
  },
  board: {
    label: 'Board',
    resize: 'Resize the terminals',
    wave: 'Wave {{wave}}',
    unknownState: 'Reading its status…',
    oneAtATime: 'one at a time',
    waveDone: 'Every task of this wave is merged',
    newWave: 'New wave',
    dropHere: 'Drop a task here',
    emptyWaves: 'Waves {{first}} to {{last}} are empty',
    undo: 'Undo',
    skip: { undo: 'Skip this undo', redo: 'Skip this redo' },
    redo: 'Redo',
    drag: 'Drag {{task}}',
    actions: 'Actions for {{task}}',
    moveTo: 'Move to',
    moveUp: 'Move up',
    moveDown: 'Move down',
    dependency: 'Needed by {{task}}',
    dependent: 'Needs {{task}}',
    score: 'Score {{score}}, with {{threshold}} needed',
    stale: 'These are the last tasks that could be read.',
  },
  guide: {
    noChanges: 'No changes yet',
    noPlan: '{{change}} has no tasks yet',
    start: 'Start from a sentence, import a task list that you have, or save a file like this one.',
    about:
      'A plan’s tasks appear here as cards, in one column for each wave. Save a file like this one, and the board follows at once.',
    file: '.cc-spec/changes/<name>/tasks.md',
    sample: `# Tasks

| Wave | Task-ID | Status | Dependencies |
|---|---|---|---|
| 0 | 01-STORE | pending | - |
| 1 | 02-PICKER | pending | 01-STORE |

### 01-STORE - Keep tags on disk

**Checklist**:
- [ ] Implement saving a tag
- [ ] Unit tests pass (verify: \`npm test\`)

### 02-PICKER - Pick a tag from a list

**Checklist**:
- [ ] Implement the picker
- [ ] Document it in the README
`,
  },
  base: {
    label: 'Checks on the change branch',
    title_one: 'A check already fails on the change branch.',
    title_other: '{{count}} checks already fail on the change branch.',
    held: 'No agent was started.',
    waived: 'A task must still pass every check to be merged.',
    checkAgain: 'Check again',
    tests: 'Failing tests',
    accept_one: 'Accept this failure',
    accept_other: 'Accept these {{count}} failures',
    acceptHint: 'Add them to gate.known_failures, and run. Any other failure still counts',
    runAnyway: 'Run anyway',
    runAnywayHint: 'Start the agents. Their work must still pass every check',
  },
} as const
