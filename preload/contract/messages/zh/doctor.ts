export const doctor = {
  'doctor.loggedIn': '已登录。',
  'doctor.loginUnknown': '已安装。是否已登录，要到首次请求时才能知道。',
  'doctor.loggedOut': '尚未登录。',
  'doctor.notOnPath': '未在 PATH 中找到。',
  'doctor.optionalAgent': '{{fault}}只有指定了它的角色或任务才需要它。',
  'doctor.tooOld': '版本太旧。',
  'doctor.noIdentity': '尚未设置提交者身份。',
  'doctor.identity': '以 {{identity}} 的身份提交。',
  'doctor.noTerminal': '无法在终端中运行程序：{{why}}',
  'doctor.noTerminal.remedy': '请关闭不需要的终端。如果仍然不行，请重新安装 Wavedeck。',
  'terminal.libraryMissing': '未安装终端库 node-pty。',
  'terminal.libraryMissing.remedy': '请重新安装 Wavedeck。',
  'terminal.libraryBroken': '无法加载终端库 node-pty：{{why}}',
  'terminal.libraryBroken.remedy':
    '请重新安装 Wavedeck。如果该库没有适用于本系统的二进制文件，请在 {{folder}} 中运行 `npx node-gyp rebuild` 来编译。',
} as const
