import { CircleDot } from 'lucide-react'
import { Button } from 'react-aria-components'
import type { LinkedIssue } from '#contract/issues'
import { openLink } from '../ui/open-link'
import './issues.css'

/** The issues that an agent was started from. Each opens its page. */
export function IssueLinks({ issues = [] }: { issues: LinkedIssue[] | undefined }) {
  if (issues.length === 0) return null
  return (
    <div className="issue-links">
      {issues.map(({ number, title, url }) => (
        <Button key={url} className="chip" onPress={() => openLink(url)}>
          <CircleDot />
          <span className="truncate" title={title}>
            #{number} {title}
          </span>
        </Button>
      ))}
    </div>
  )
}
