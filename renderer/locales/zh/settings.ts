import { key } from '../setting-words'

const profile = {
  model: key('模型', '默认智能体使用的模型，如 `sonnet`。', '你自己的设置'),
  timeout: key('时间限制', '工作时间，单位为毫秒。`0` 表示不限。', '无'),
  permissionMode: key('权限模式', 'Claude Code 不询问你就能做的事。'),
  tools: key('工具', '智能体仅有的工具，每行一个。', '你自己的设置'),
  allow: key('已允许', '无需批准的用法，每行一个，如 `Bash(npm test *)`。'),
}

const dimension = (name: string) => ({
  weight: key(`${name}：权重`, '它在得分中的占比。只有比例有意义。'),
  keywords: key(`${name}：关键词`, '含有其中任一词的检查项计入此维度。'),
})

const keys = {
  language: key('语言', '用于模板和报告。', '跟随各个变更'),
  tech_requirements_sources: key('计划须遵守的规则', '计划必须遵守的文件，每行一个。'),
  agents: {
    default: key('默认智能体', '运行你启动的工作，并担任角色文件未指定的所有角色。'),
    skip_permissions: key('跳过权限确认', '智能体行动前从不询问。'),
    models: {
      entries: key('其他智能体的模型', '按智能体名称设置，如 `codex`。'),
      '*': key('模型', '启动此智能体时使用的模型。'),
    },
    custom: {
      entries: key('自定义智能体', '任何程序都可以作为智能体。退出码 0 表示本轮结束。'),
      '*': { command: key('命令', '程序及其参数，每行一个。不经过 shell。') },
    },
  },
  subagent: {
    max_concurrent: key('同时运行的智能体数', '超出的会排队等待。'),
    schedule: key('调度', '设为 `eager` 时，任务只等待波次 0 和它的依赖。'),
    common: profile,
    profiles: {
      entries: key('命名配置档', '任务或智能体可以选用一个。未填写的项会继承。'),
      '*': profile,
    },
  },
  worktree: {
    copy: key('要复制的文件', '来自你的工作目录，每行一个。它们绝不会被提交。'),
    setup: key('准备命令', '智能体启动前运行的 shell 命令。'),
    teardown: key('收尾命令', '移除工作树前运行的 shell 命令。'),
    run: key('开发服务器', '在 `$WAVEDECK_PORT` 上提供服务的 shell 命令。'),
    submodules: key('子模块', '在每个工作树中检出子模块。'),
    lfs: key('Git LFS', '获取 LFS 文件。关闭后只保留指针。'),
  },
  gate: {
    checks: {
      entries: key('检查', '这些 shell 命令都以 0 退出，工作才算通过。'),
      '*': key('命令', '在每个任务的提交上运行，也在合并结果上运行。'),
    },
    max_rounds: key('轮数', '任务被判为失败前最多可检查的次数。'),
    max_parallel: key('同时运行的命令数', '准备命令和检查合并计算。'),
    timeout_seconds: key('时间限制', '单条命令最多可用的秒数。'),
  },
  supervisor: {
    enabled: key('审查每个任务', '工作须经审查者批准才算通过。'),
    model: key('模型', '负责审查的模型。', '你自己的设置'),
    context: key('上下文', '设为 `fork` 时，它还能看到智能体的对话。'),
    max_iterations: key('拒绝次数', '任务被判为失败前最多可被拒绝的次数。'),
    timeout_seconds: key('时间限制', '单次审查最多可用的秒数。'),
    planning: {
      enabled: key('读取规划文件', '智能体维护的计划、发现和进度。'),
      auto_init: key('创建规划文件', '为每个任务提供一套待填写的文件。'),
      require_complete: key('要求计划完成', '有未完成的阶段时拒绝该工作。'),
      files: {
        task_plan: key('计划文件', '智能体记录目标和阶段的位置。'),
        findings: key('发现文件', '智能体记录所得发现的位置。'),
        progress: key('进度文件', '智能体记录已做工作的位置。'),
      },
    },
  },
  budget: {
    task_usd: key('每个任务', '估计费用达到这么多美元时，暂停并询问。', '无'),
    change_usd: key('每个变更', '同上，按其所有任务合计。', '无'),
  },
  logs: { keep_days: key('日志', '智能体输出的保留天数。') },
  snapshots: { keep_days: key('快照', '可以回退或恢复的天数。') },
  pr: {
    remote: key('远程仓库', '拉取请求的分支推送到哪里。'),
    base: key('目标分支', '拉取请求要合并到的分支。', '自动判断'),
    draft: key('创建为草稿', '在你标记就绪之前不会请求评审。'),
    auto_labels: key('添加标签', '按变更的类型添加。'),
    template: key('模板', '项目中用来生成正文的文件。', '内置'),
  },
  scoring: {
    pass_threshold: key('阈值', '每个任务需要达到的得分，0 到 100。'),
    auto_retry: key('评分后重试', '为变更评分时，把未通过的任务再运行一次。'),
    dimensions: {
      functionality: dimension('功能'),
      code_quality: dimension('代码质量'),
      test_coverage: dimension('测试'),
      documentation: dimension('文档'),
    },
  },
  lock: {
    timeout_minutes: key('有效期', '其他机器的锁在不续期时保持有效的分钟数。'),
    cleanup_on_start: key('启动时清理', '运行前先释放失效和过期的锁。'),
    use_git_commit: key('通过 Git 共享锁', '把锁推送到远程仓库，避免两台机器运行同一任务。'),
    remote: key('远程仓库', '保存共享锁的 Git 远程仓库。'),
  },
}

export const settings = {
  settings: {
    title: '设置',
    filter: '筛选设置',
    noMatches: '没有匹配的设置。',
    file: '其余设置会随时保存到 `.cc-spec/config.yaml`。你在其中的注释会保留。',
    groups: {
      agents: '智能体',
      profiles: '配置档',
      gate: '关卡',
      worktrees: '工作树',
      supervisor: '监督者',
      budget: '预算',
      pr: '拉取请求',
      scoring: '评分',
      planning: '规划',
      retention: '保留期限',
      locks: '锁',
      other: '其他',
    },
    default: '默认：{{value}}',
    on: '开',
    off: '关',
    none: '无',
    inherited: '继承',
    reset: '重置 {{key}}',
    resetHint: '恢复为默认值',
    remove: '移除 {{key}}',
    newName: '{{key}} 中的新名称',
    namePlaceholder: '新条目的名称',
    add: '添加',
    nameNeeded: '请先输入名称。',
    nameTaken: '该名称已被使用。',
    skipWarning:
      '开启后，智能体会以你的权限运行任何命令，且不会询问。它可能删除工作树之外的文件、读取你的密钥并推送代码。请只在损失得起的机器上使用。',
    keys,
  },
}
