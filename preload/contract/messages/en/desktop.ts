export const desktop = {
  'desktop.openWindow': 'Open Wavedeck',
  'desktop.quit': 'Quit Wavedeck',
  'desktop.quitQuestion': 'Agents are still working.',
  'desktop.quitDetail':
    'They can keep working with the window closed. If you stop them, their work is kept and the next run continues from it.',
  'desktop.keepWorking': 'Keep working',
  'desktop.stopAndQuit': 'Stop all and quit',
  'desktop.cancel': 'Cancel',
  'desktop.chooseFolder': 'Open a repository',
  'desktop.cannotOpen': 'Wavedeck could not open that.',
  'install.done': 'The wavedeck command is installed.',
  'install.failed': 'The wavedeck command could not be installed.',
  'install.notOnPath': 'It is {{file}}. Add {{folder}} to your PATH to use it.',
  'install.shadowed': 'It is {{file}}, but {{found}} comes first on your PATH.',
  'install.ready': 'It is {{file}}. Run `wavedeck --help` in a new terminal.',
} as const
