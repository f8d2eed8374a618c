export const worktrees = {
  'worktree.notYet': '{{task}} 还没有工作树。',
  'worktree.notYet.remedy': '请先运行它。',
  'worktree.gone': '工作树 {{folder}} 已不存在。',
  'worktree.gone.remedy': '请用 `--branch {{branch}}` 启动新的智能体。',
  'worktree.committedCopy': '{{id}} 提交了一个复制到其工作树中的文件，该文件可能包含机密。',
  'worktree.committedCopy.remedy':
    '请运行 `wavedeck continue {{id}}`。下一次关卡检查会把该文件从这些提交中移除。',
  'worktree.notAFolder': '这不是文件夹。',
  'worktree.notAFolder.remedy': '请将其改名：Wavedeck 用同名文件夹存放任务文件。',
  'worktree.setupTimedOut': '准备命令（`{{command}}`）在 {{duration}}后超时：{{output}}',
  'worktree.setupFailed': '准备命令（`{{command}}`）失败（{{exit}}）：{{output}}',
  'snapshot.unknown': '{{task}} 没有快照 {{id}}。',
  'snapshot.unknown.remedy': '运行不带编号的 `wavedeck rewind` 可列出快照。',
  'worktree.none': '{{id}} 没有工作树。',
  'snapshot.beforeRewind': '回退到快照 {{id}} 之前',
  'snapshot.beforePutBack': '还原 {{names}} 之前',
  'worktree.nothingToCopy':
    'worktree.copy 指定了 {{entry}}，但你的工作目录中没有它，因此不起作用。',
  'worktree.nothingToCopy.remedy': '请填写文件或文件夹的路径。通配模式请写在 .worktreeinclude 中。',
  'snapshot.beforeReturn': '把工作从 {{from}} 带回之前',
} as const
