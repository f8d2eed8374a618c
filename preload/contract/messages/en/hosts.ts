export const hosts = {
  'engine.stopIt':
    'Run `wavedeck stop`, which ends that engine, its agents and its window. Their work is kept.',
  'engine.silent': "The project's engine does not answer.",
  'engine.otherVersion': "This project's engine is from another version of Wavedeck.",
  'engine.ended': "The project's engine ended.",
  'engine.ended.remedy': 'No work is lost: run this again to continue.',
  'engine.endedAtOnce': 'It ended at once.',
  'engine.notStarted': "The project's engine could not start. {{cause}}",
  'engine.seeLog': 'Its log is {{file}}.',
  'browser.noFolderPicker': 'A browser cannot choose a folder.',
  'browser.noFolderPicker.remedy': 'Type its path.',
  'browser.cannotInstall': 'Only the desktop app can install the command.',
  'project.notOpen': '{{root}} is not open.',
  'demo.unsupported': 'The demo needs Linux or macOS.',
  'demo.unsupported.remedy': 'On Windows, run it inside WSL.',
  'demo.programMissing': 'The demo needs {{name}}, which is not on the PATH.',
  'demo.programMissing.remedy': 'Install it.',
} as const
