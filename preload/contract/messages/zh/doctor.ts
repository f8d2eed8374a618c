export const doctor = {
  'doctor.loggedIn': '已登录。',
  'doctor.loginUnknown': '已安装。是否已登录，要到首次请求时才能知道。',
  'doctor.loggedOut': '尚未登录。',
  'doctor.notOnPath': '未在 PATH 中找到。',
  'doctor.optionalAgent': '{{fault}}只有指定了它的角色或任务才需要它。',
  'doctor.tooOld': '版本太旧。',
  'doctor.noIdentity': '尚未设置提交者身份。',
  'doctor.identity': '以 {{identity}} 的身份提交。',
} as const
