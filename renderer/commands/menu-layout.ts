import type { MenuName, MenuRole } from '#contract/menu'
import type { CommandId } from './registry'

/** A command, or something that the system does itself. */
export type Slot = CommandId | { role: MenuRole }

const roles = (...names: MenuRole[]): Slot[] => names.map((role) => ({ role }))

/** Each menu's groups of entries. macOS has a menu for the app, which takes some from the others. */
export function menuLayout(isMac: boolean): [MenuName, Slot[][]][] {
  const about = roles('about')
  const settings: Slot[] = ['settings', 'installCommand']
  const quit = roles('quit')
  const elsewhere = (...groups: Slot[][]) => (isMac ? [] : groups)

  const app: [MenuName, Slot[][]] = [
    'app',
    [about, settings, roles('services'), roles('hide', 'hideOthers', 'unhide'), quit],
  ]
  const common: [MenuName, Slot[][]][] = [
    [
      'file',
      [
        ['newAgent', 'newChange', 'newShell', 'import'],
        ['draftProposal', 'draftPlan', 'addDelta', 'renameChange', 'deleteChange'],
        ['openProject', 'setUp', 'closeProject'],
        ...elsewhere(settings, quit),
      ],
    ],
    [
      'edit',
      [
        roles('undo', 'redo'),
        roles('cut', 'copy', 'paste', 'selectAll'),
        ['search'],
        ['addTask', 'editTask', 'splitTask', 'deleteTask', 'arrange', 'undoEdit', 'redoEdit'],
      ],
    ],
    [
      'view',
      [
        ['palette'],
        ['board', 'timeline', 'documents', 'questions', 'requirements', 'review'],
        ['splitTerminal', 'fillWindow', 'foldTerminals'],
        ['darkTheme', 'lightTheme', 'systemTheme'],
        ['english', 'chinese', 'systemLanguage'],
        roles('zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'),
      ],
    ],
    [
      'go',
      [
        ['inbox', 'nextWaiting'],
        ['switchPane', 'previousTab', 'nextTab'],
        ['overview', 'specs', 'archive', 'trash'],
      ],
    ],
    [
      'run',
      [
        ['runChange', 'pauseChange', 'stopChange'],
        ['runTask', 'pauseTask', 'resumeTask', 'stopTask', 'hurry', 'kill'],
        ['rework', 'accept', 'overrule', 'handOver', 'serve', 'preview', 'remove'],
        ['scoreChange', 'sync', 'land', 'propose', 'archiveChange'],
        ['supervisorOn', 'supervisorOff'],
        ['pauseAll', 'resumeAll'],
      ],
    ],
    [
      'window',
      isMac ? [roles('minimize', 'zoom', 'close'), roles('front')] : [roles('minimize', 'close')],
    ],
    ['help', [['shortcuts', 'doctor', 'demo'], ...elsewhere(about)]],
  ]
  return isMac ? [app, ...common] : common
}
