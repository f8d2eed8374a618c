export const settings = {
  settings: {
    title: '设置',
    filter: '筛选设置',
    noMatches: '没有匹配的设置。',
    file: '除角色外，所有设置都会随时保存到 `.cc-spec/config.yaml`，其中的注释会保留。',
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
    permissions: '权限',
  },
} as const
