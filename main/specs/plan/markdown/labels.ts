import { vocabulary } from './inline'

const wave = ['wave', 'waves', 'waveno', '波次', '批次', '波']
const status = ['status', 'state', 'taskstatus', '状态', '狀態', '任务状态']
const profile = ['profile', 'agentprofile', '配置']
const agent = ['agent', 'executor', '代理', '执行者']
const dependencies = [
  ...['dependencies', 'dependency', 'deps', 'dep', 'depends', 'dependson', 'after', 'needs'],
  ...['requires', 'blockedby', 'prerequisites', 'prerequisite', 'prereqs'],
  ...['依赖', '依賴', '依赖项', '依赖任务', '依赖关系', '前置', '前置任务', '前置依赖'],
]

/** What a table's header means. `task` holds the ids in some plans and the names in others. */
export const columnOf = vocabulary({
  wave,
  status,
  profile,
  agent,
  dependencies,
  id: ['taskid', 'id', '任务id', '任務id', '任务编号', '任务标识', '编号'],
  task: ['task', '任务', '任務'],
  name: ['name', 'taskname', 'title', '名称', '任务名称', '任务名', '标题'],
  summary: ['description', 'summary', '说明', '描述', '任务描述'],
})
export type Column = NonNullable<ReturnType<typeof columnOf>>

/** What a bold label or a sub-heading in a task's section means. */
export const fieldOf = vocabulary({
  wave,
  status,
  profile,
  agent,
  dependencies,
  sealedTests: ['sealedtests', 'sealedtest', '密封测试', '密封測試'],
  bestOf: ['bestof', 'bestofn', '择优', '擇優'],
  checklist: ['checklist', '检查清单', '檢查清單', '清单', '验收清单'],
  log: ['executionlog', '执行日志', '執行日誌', '执行记录'],
})
export type Field = NonNullable<ReturnType<typeof fieldOf>>
