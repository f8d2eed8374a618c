import { ChevronDown, CircleDot, X } from 'lucide-react'
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChosenIssue } from './chosen-issue'
import { IssuePicker } from './issue-picker'
import '../agents/agents.css'
import './issues.css'

/** More would crowd out the other choices. */
const MAX_NAMED = 3

interface Props {
  project: string
  chosen: ChosenIssue[]
  onChange: (chosen: ChosenIssue[]) => void
}

/** The issues that work is to start from. The forge is asked only once the list is opened. */
export function IssueChips({ project, chosen, onChange }: Props) {
  const { t } = useTranslation()
  const groups =
    chosen.length > MAX_NAMED
      ? [{ name: '', label: t('issues.count', { count: chosen.length }), rest: [] }]
      : chosen.map((issue) => ({ ...issue, rest: chosen.filter((other) => other !== issue) }))

  return (
    <>
      <DialogTrigger>
        <Button className="chip">
          <CircleDot />
          {t('issues.choose')}
          <ChevronDown />
        </Button>
        <Popover className="popover issue-popover" offset={4} placement="bottom start">
          <Dialog className="issue-picker" aria-label={t('issues.title')}>
            {({ close }) => (
              <IssuePicker project={project} chosen={chosen} onChange={onChange} onDone={close} />
            )}
          </Dialog>
        </Popover>
      </DialogTrigger>
      {groups.map(({ name, label, rest }) => (
        <Button
          key={name}
          className="chip chosen-issue"
          aria-label={t('issues.remove', { issue: label })}
          onPress={() => onChange(rest)}
        >
          <span className="truncate" title={label}>
            {label}
          </span>
          <X />
        </Button>
      ))}
    </>
  )
}
