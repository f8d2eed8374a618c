import { t } from 'i18next'
import { closeDialog } from '../dialogs/dialog-store'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { appKeyLabel, saveKeyLabel, submitKeyLabel } from '../ui/keyboard'
import { planCommands } from './plan-commands'
import { commandIds, keyLabelOf, labelOf, type CommandId } from './registry'
import { terminalCommands } from './terminal-commands'
import './commands.css'

type Row = [action: string, ...keys: string[]]

function commandRows(belongs: (id: CommandId) => boolean): Row[] {
  return commandIds.filter(belongs).flatMap((id): Row[] => {
    const keys = keyLabelOf(id)
    return keys ? [[labelOf(id), keys]] : []
  })
}

/** The commands that have keys, and the keys that only one part of the window knows. */
function sections(): [title: string, rows: Row[]][] {
  return [
    [t('shortcuts.anywhere'), commandRows((id) => !(id in terminalCommands || id in planCommands))],
    [
      t('terminals.label'),
      [
        ...commandRows((id) => id in terminalCommands),
        [t('common.copy'), appKeyLabel('copy')],
        [t('terminals.paste'), appKeyLabel('paste')],
      ],
    ],
    [
      t('board.label'),
      [
        [t('shortcuts.selectCard'), '↑', '↓', '←', '→'],
        [t('shortcuts.moveCard'), 'Shift+↑↓←→'],
        [t('shortcuts.selectNone'), 'Esc'],
        [t('shortcuts.addTask'), 'N'],
        [t('shortcuts.editTask'), 'E'],
        [t('shortcuts.splitTask'), 'S'],
        [t('shortcuts.deleteTask'), 'Delete'],
        ...commandRows((id) => id in planCommands),
      ],
    ],
    [
      t('inbox.title'),
      [
        [t('shortcuts.nextItem'), '↓', '↑'],
        [t('shortcuts.approve'), 'A'],
        [t('shortcuts.sendBack'), 'R'],
      ],
    ],
    [
      t('shortcuts.writing'),
      [
        [t('shortcuts.send'), 'Enter'],
        [t('shortcuts.newLine'), 'Shift+Enter'],
        [t('shortcuts.submit'), submitKeyLabel],
        [t('shortcuts.save'), saveKeyLabel],
        [t('shortcuts.closeDialog'), 'Esc'],
      ],
    ],
  ]
}

export function ShortcutSheet() {
  const close = <Button label={t('common.close')} onPress={closeDialog} />
  return (
    <Dialog title={t('shortcuts.title')} size="wide" actions={close} onClose={closeDialog}>
      <p className="secondary">{t('shortcuts.about')}</p>
      <div className="shortcut-sheet" role="group" aria-label={t('shortcuts.title')} tabIndex={0}>
        {sections().map(([title, rows]) => (
          <section key={title}>
            <h3 className="section-title">{title}</h3>
            <dl>
              {rows.map(([action, ...keys]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  )
}
