import { Fragment } from 'react'
import { useTranslation } from 'react-i18next'
import { Group, Panel, Separator } from 'react-resizable-panels'
import type { TerminalView } from '#contract/project'
import type { Selected } from '../projects/selection'
import { deferred } from '../ui/deferred'
import { useSavedLayout } from '../ui/use-saved-layout'
import type { Split } from './split'
import { TerminalLabel } from './terminal-tab'
import { loadTerminalFont } from './xterm/appearance'

const TerminalScreen = deferred(async () => {
  const [module] = await Promise.all([import('./terminal-screen'), loadTerminalFont()])
  return module.TerminalScreen
})

interface Props {
  selected: Selected
  terminal: TerminalView
  split: Split | undefined
}

/** The tab in front, or the two of a split, each under its name. */
export function TerminalScreens({ selected, terminal, split }: Props) {
  const { t } = useTranslation()
  const layout = useSavedLayout('split', ['left', 'right'])
  const { path } = selected.project.view
  if (!split) return <TerminalScreen key={terminal.id} project={path} terminal={terminal.id} />

  return (
    <Group {...layout}>
      {(['left', 'right'] as const).map((side) => {
        const tab = selected.terminals.find(({ id }) => id === split[side].id) ?? terminal
        const isInFront = side === split.front
        return (
          <Fragment key={side}>
            {side === 'right' && (
              <Separator className="divider" aria-label={t('terminals.resizeSplit')} />
            )}
            <Panel id={side} minSize={140}>
              <div className="terminal-side" role="group" aria-label={t(`terminals.${side}`)}>
                <header data-front={isInFront}>
                  <TerminalLabel selected={selected} terminal={tab} />
                </header>
                <TerminalScreen key={tab.id} project={path} terminal={tab.id} isBack={!isInFront} />
              </div>
            </Panel>
          </Fragment>
        )
      })}
    </Group>
  )
}
