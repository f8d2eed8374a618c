export const documents = {
  documents: {
    label: '文档',
    emptyTitle: '没有文档',
    empty: '提案、计划和增量规格会显示在这里。',
    mode: '显示方式',
    modes: { read: '阅读', edit: '编辑', diff: '差异' },
    editor: '{{name}} 的内容',
    unsaved: '有未保存的编辑',
    save: '保存',
    discard: '放弃编辑',
    image: '[图片：{{alt}}]',
    merged: '已保存，并与期间在别处所做的编辑合并。',
    collided: '相同的行期间在别处被编辑过，文件保留了那次编辑。你的版本保存在 `{{path}}`。',
  },
  diff: { fromLine: '第 {{line}} 行', same: '没有行发生变化。' },
  library: {
    label: '资料库',
    specs: '规格',
    archive: '归档',
    filter: '筛选',
    noMatches: '没有匹配项。',
    emptyTitle: { specs: '还没有现行规格', archive: '还没有归档内容' },
    empty: {
      specs: '归档变更时，其增量规格会合并到这里，因此这些规格描述的是项目当前的行为。',
      archive: '变更通过并归档后，会连同文档移到这里。',
    },
  },
} as const
