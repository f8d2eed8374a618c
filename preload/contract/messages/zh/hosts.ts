export const hosts = {
  'engine.stopIt': '请运行 `wavedeck stop`，它会结束该引擎及其智能体和窗口。已完成的工作会保留。',
  'engine.silent': '项目的引擎没有响应。',
  'engine.otherVersion': '此项目的引擎来自另一个版本的 Wavedeck。',
  'engine.ended': '项目的引擎已结束。',
  'engine.ended.remedy': '工作不会丢失：重新运行即可继续。',
  'engine.endedAtOnce': '它立即退出了。',
  'engine.notStarted': '项目的引擎无法启动。{{cause}}',
  'engine.seeLog': '它的日志是 {{file}}。',
  'browser.noFolderPicker': '浏览器无法选择文件夹。',
  'browser.noFolderPicker.remedy': '请输入它的路径。',
  'browser.cannotInstall': '只有桌面应用能安装该命令。',
  'project.notOpen': '{{root}} 未打开。',
} as const
