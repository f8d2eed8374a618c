export const timeline = {
  timeline: {
    title: '时间线',
    emptyTitle: '还没有运行记录',
    empty:
      '运行此变更后，每个任务都会在这里得到一根条形：排队、工作、等你处理、检查和合并各用了多久。',
    elapsed: '总用时',
    started: '开始于',
    task: '任务',
    time: '用时',
    cost: '费用',
    tasks: '各任务的时间分布',
    allTasks: '全部任务',
    legend: '各阶段用时',
    criticalPath_other: '关键路径：{{count, number}} 个任务',
    criticalHint: '只显示决定运行何时结束的那条任务链',
    onCriticalPath: '位于关键路径上',
    break: '{{duration}} 内没有任务运行',
    phases: {
      queued: '排队',
      working: '工作',
      waiting: '等你处理',
      gate: '关卡',
      merge: '合并',
    },
  },
} as const
