export const desktop = {
  'desktop.openWindow': '打开 Wavedeck',
  'desktop.quit': '退出 Wavedeck',
  'desktop.quitQuestion': '仍有智能体在工作。',
  'desktop.quitDetail': '窗口关闭后它们可以继续工作。如果停止它们，工作会保留，下次运行时接着做。',
  'desktop.keepWorking': '继续工作',
  'desktop.stopAndQuit': '全部停止并退出',
  'desktop.cancel': '取消',
  'desktop.chooseFolder': '打开仓库',
  'desktop.cannotOpen': 'Wavedeck 无法打开它。',
} as const
