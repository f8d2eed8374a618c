export const board = {
  state: {
    pending: '待执行',
    starting: '启动中',
    running: '运行中',
    waiting_input: '等你处理',
    paused: '已暂停',
    reviewing: '检查中',
    finished: '已合并到变更分支',
    passed: '等你评审',
    landed: '已合入你的分支',
    failed: '失败',
    unproved: '标为完成，但未合并',
    sideFinished: '已完成',
  },
  run: {
    running: '运行中',
    paused: '已暂停',
    start: '运行',
    rest: '运行其余任务',
    stalledOne: '本次运行已结束。{{task}} 已就绪，但要等你运行才会开始。',
    stalledMany: '本次运行已结束。有 {{number}} 个任务已就绪，但要等你运行才会开始。',
    leftOutOne: '{{task}} 不在本次运行之内，要等你运行才会开始。',
    leftOutMany: '有 {{number}} 个等待中的任务不在本次运行之内，要等你运行才会开始。',
    stalledPlans: '可以继续的计划',
    resume: '继续',
    pause: '暂停',
    stop: '停止',
    startHint: '逐个波次运行所有未完成的任务',
    stopHint: '结束智能体。它们的工作会保留，下次运行时接着做',
    progress: '已合并 {{done}}/{{total}}',
  },
  blocked: {
    problems: '请先解决看板上显示的问题。',
    noTasks: '计划中还没有任务。',
    allDone: '所有任务都已完成。',
    alreadyRunning: '此变更已在运行。',
    alreadyPaused: '已经暂停。',
    notRunning: '此变更未在运行。',
    nothingToUndo: '没有可撤销的编辑。',
    nothingToRedo: '没有可重做的编辑。',
    underWay: '此任务已在进行中。',
    notUnderWay: '此任务未在进行。',
    completed: '此任务已完成。',
    noWork: '此任务没有工作树，因此没有可操作的工作。',
    busy: '此任务正在处理中。请暂停它，或等本轮对话结束。',
    cannotMove: '{{task}} 正在进行，无法移动。',
    cannotMoveRemedy: '请先停止它。它的工作会保留。',
    stopFirst: '此任务正在进行。请先停止它。',
    noDoubt: '此任务没有未决的疑点。',
    reasonNeeded: '请先填写理由。',
    rerunning: '正在重新运行。',
    checkingBase: '正在变更分支上运行检查。',
    inProgress: '正在等待响应。',
  },
  task: {
    run: '运行任务',
    pause: '暂停任务',
    stop: '停止任务',
    shell: '在其工作树中打开 Shell',
    diff_other: '{{count}} 个文件，新增 {{added}} 行，删除 {{removed}} 行',
    next: {
      resume: '继续',
      approve: '查看命令',
      handBack: '交还',
      setDraftAside: '搁置草稿并继续',
      continue: '继续',
      runAnyway: '仍然运行',
      checkNow: '立即检查',
      retry: '重试',
      answer: '前往终端',
    },
  },
  board: {
    label: '看板',
    resize: '调整终端大小',
    wave: '波次 {{wave}}',
    unknownState: '正在读取状态…',
    oneAtATime: '逐个运行',
    waveDone: '此波次的任务已全部合并',
    newWave: '新波次',
    dropHere: '将任务拖到此处',
    emptyWaves: '波次 {{first}} 至 {{last}} 为空',
    undo: '撤销',
    skip: { undo: '跳过这次撤销', redo: '跳过这次重做' },
    redo: '重做',
    drag: '拖动 {{task}}',
    actions: '{{task}} 的操作',
    moveTo: '移至',
    moveUp: '上移',
    moveDown: '下移',
    dependency: '被 {{task}} 依赖',
    dependent: '依赖 {{task}}',
    score: '得分 {{score}}，达标线 {{threshold}}',
    stale: '这些是最后一次成功读取的任务。',
  },
  guide: {
    noChanges: '还没有变更',
    noPlan: '{{change}} 还没有任务',
    start: '可以从一句话开始，导入现有的任务列表，或按下面的格式保存一个文件。',
    about: '计划中的任务会以卡片形式显示在这里，每个波次一列。保存一个这样的文件，看板会立即更新。',
    file: '.cc-spec/changes/<名称>/tasks.md',
    sample: `# 任务

| Wave | Task-ID | 状态 | 依赖 |
|---|---|---|---|
| 0 | 01-STORE | pending | - |
| 1 | 02-PICKER | pending | 01-STORE |

### 01-STORE - 把标签保存到磁盘

**Checklist**:
- [ ] 实现标签的保存
- [ ] 单元测试通过 (verify: \`npm test\`)

### 02-PICKER - 从列表中选择标签

**Checklist**:
- [ ] 实现选择器
- [ ] 在 README 中补充文档
`,
  },
  base: {
    label: '变更分支上的检查',
    title_other: '变更分支上已有 {{count}} 项检查失败。',
    held: '未启动任何智能体。',
    waived: '任务仍须通过所有检查才能合并。',
    checkAgain: '重新检查',
    tests: '失败的测试',
    accept_other: '接受这 {{count}} 项失败',
    acceptHint: '把它们加入 gate.known_failures，然后运行。其他失败仍然算数',
    runAnyway: '仍然运行',
    runAnywayHint: '启动智能体。它们的工作仍须通过所有检查',
  },
} as const
