export const planning = {
  'planning.restorePlan': '`{{file}}` 已不存在。请恢复它，并在每个阶段完成后将其标为完成。',
  'planning.unresolvedError': '错误“{{error}}”没有解决办法。',
  'planning.hasNoPhases': '它没有阶段。',
  'planning.errorUnclear': '无法判断错误“{{error}}”是否已解决。',
  'planning.noPhasesFound':
    '没有找到阶段。每个阶段请写成“### Phase 1: Build”这样的标题，并带上状态或复选框。',
  'planning.notAPhase': '“{{name}}”没有状态和复选框，不算作阶段。',
  'planning.stateUnknown': '无法判断“{{name}}”的状态：它没有状态和复选框。',
  'planning.severalStates': '“{{name}}”有多个状态，按 {{state}} 处理。',
  'planning.unclosed': '第 {{line}} 行的{{block}}没有闭合，其后的内容均未读取。',
  'planning.finish': '请完成 `{{file}}` 中未完成的内容，并记录在其中：',
  'planning.phase.in_progress': '阶段“{{name}}”仍在进行。',
  'planning.phase.pending': '阶段“{{name}}”尚未开始。',
  'planning.phase.unknown': '阶段“{{name}}”没有可读取的状态。',
} as const
