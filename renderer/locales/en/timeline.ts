export const timeline = {
  timeline: {
    title: 'Timeline',
    emptyTitle: 'No run is recorded yet',
    empty:
      'Run the change, and each task gets a bar here: how long it queued, worked, waited for you, was checked and merged.',
    elapsed: 'Elapsed',
    started: 'Started',
    task: 'Task',
    time: 'Time',
    cost: 'Cost',
    tasks: 'Tasks over time',
    allTasks: 'All tasks',
    legend: 'Time in each phase',
    criticalPath_one: 'Critical path: {{count}} task',
    criticalPath_other: 'Critical path: {{count, number}} tasks',
    criticalHint: 'Show only the chain of tasks that decided when the run ended',
    onCriticalPath: 'On the critical path',
    break: 'Nothing ran for {{duration}}',
    phases: {
      queued: 'Queued',
      working: 'Working',
      waiting: 'Waiting for you',
      gate: 'Gate',
      merge: 'Merge',
    },
  },
} as const
