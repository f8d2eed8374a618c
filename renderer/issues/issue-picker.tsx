import { useEffect, useState } from 'react'
import { Autocomplete, Input, Menu, TextField } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { MAX_ISSUES, selectionOf, type IssueFilter } from '#contract/issues'
import type { Result } from '#contract/requests'
import { request } from '../bridge/client'
import { formatMessage } from '../locales/format'
import { Button } from '../ui/button'
import { MenuEntry } from '../ui/menu'
import { ProblemAlert } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import { namesOf, type ChosenIssue } from './chosen-issue'

/** Each search is a request to the forge. */
const TYPING_MS = 300
/** A number, `owner/name#12` or an address, which names an issue whether or not it is listed. */
const NAME = /^(\S*#)?\d+$|^https?:\/\/\S+$/

interface Props {
  project: string
  chosen: ChosenIssue[]
  onChange: (chosen: ChosenIssue[]) => void
  onDone: () => void
}

export function IssuePicker({ project, chosen, onChange, onDone }: Props) {
  const { t } = useTranslation()
  const [search, setSearch] = useState('')
  const [label, setLabel] = useState('')
  const [milestone, setMilestone] = useState('')
  const typed = search.trim()
  const isName = NAME.test(typed.normalize('NFKC'))
  const filter = {
    search: (!isName && typed) || undefined,
    labels: label.split(/[,，]/).flatMap((name) => name.trim() || []),
    milestone: milestone.trim() || undefined,
  }
  const { answer, problems, isLoading } = useIssues(project, filter)

  const listed = (answer?.issues ?? []).map(
    ({ url, number, title, labels, milestone, takenBy }) => ({
      number,
      selection: selectionOf(filter),
      name: url,
      label: `#${number} ${title}`,
      detail:
        [
          takenBy.length > 0
            ? t('issues.takenBy', { names: takenBy.map((name) => formatMessage(name)).join(', ') })
            : [],
          labels,
          milestone ?? [],
        ]
          .flat()
          .join(', ') || undefined,
    }),
  )
  const named = listed.find(({ number, name }) => [`${number}`, `#${number}`, name].includes(typed))
  const unlisted = { name: typed, label: typed.replace(/^(?=\d)/, '#'), detail: undefined }
  const shown = isName ? [named ?? unlisted] : listed

  const isChosen = ({ name }: ChosenIssue) => namesOf(chosen).includes(name)
  const add = (issues: ChosenIssue[]) =>
    onChange([
      ...chosen,
      ...issues.map(({ name, label, selection }) => ({ name, label, selection })),
    ])

  function toggle(issue: ChosenIssue) {
    if (isChosen(issue)) onChange(chosen.filter(({ name }) => name !== issue.name))
    else add([issue])
  }

  function whyNotAll() {
    if (isLoading) return t('issues.loading')
    if (answer?.hasMore) return t('issues.tooMany', { limit: MAX_ISSUES })
    return shown.length === 0 ? t('issues.none') : undefined
  }

  function chooseAll() {
    // They are listed newest first, and worked on oldest first.
    add(shown.filter((issue) => !isChosen(issue)).reverse())
    onDone()
  }

  return (
    <>
      <Autocomplete inputValue={search} onInputChange={setSearch}>
        <Filter label={t('issues.search')} autoFocus />
        <Menu
          className="menu"
          aria-label={t('issues.title')}
          selectionMode="multiple"
          selectedKeys={namesOf(chosen)}
          escapeKeyBehavior="none"
          shouldCloseOnSelect={false}
          renderEmptyState={() =>
            problems.length === 0 && (
              <p className="sidebar-empty">{t(isLoading ? 'issues.loading' : 'issues.none')}</p>
            )
          }
        >
          {shown.map((issue) => (
            <MenuEntry
              key={issue.name}
              id={issue.name}
              label={issue.label}
              detail={issue.detail}
              onAction={() => toggle(issue)}
            />
          ))}
        </Menu>
      </Autocomplete>
      <ProblemAlert problems={problems} />
      {answer?.hasMore && !isName && <small>{t('issues.hasMore', { limit: MAX_ISSUES })}</small>}
      <div className="issue-filters">
        <Filter label={t('issues.labels')} value={label} onChange={setLabel} />
        <Filter label={t('issues.milestone')} value={milestone} onChange={setMilestone} />
        <Button label={t('issues.chooseAll')} blocked={whyNotAll()} onPress={chooseAll} />
        <Button label={t('issues.done')} onPress={onDone} />
      </div>
    </>
  )
}

interface FilterProps {
  label: string
  value?: string
  onChange?: (value: string) => void
  autoFocus?: boolean
}

/** Of the type `search`, so that Enter in it does not send the form that the picker is in. */
function Filter({ label, ...field }: FilterProps) {
  return (
    <TextField type="search" aria-label={label} maxLength={500} {...field}>
      <Input className="field" placeholder={label} />
    </TextField>
  )
}

/** Asks once the typing has paused. What an earlier filter found is never offered as this one's. */
function useIssues(project: string, filter: IssueFilter) {
  const wanted = JSON.stringify(filter)
  const [asked, setAsked] = useState(wanted)
  useEffect(() => {
    const timer = setTimeout(() => setAsked(wanted), TYPING_MS)
    return () => clearTimeout(timer)
  }, [wanted])

  const { answer, problems } = useQuery(
    async (): Promise<Result<'issue.list'> & { wanted: string }> => ({
      ...(await request('issue.list', { project, ...filter })),
      wanted,
    }),
    asked,
  )
  const isCurrent = answer?.wanted === wanted
  return {
    answer: isCurrent ? answer : undefined,
    problems,
    isLoading: !isCurrent && problems.length === 0,
  }
}
