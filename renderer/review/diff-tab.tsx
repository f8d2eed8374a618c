import { Button as AriaButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { Button } from '../ui/button'
import { ProblemAlert } from '../ui/problem-list'
import { FileName, LineCounts, OperationIcon } from './file-name'
import { reviewTask, workKey } from './review-store'
import { useDiff } from './use-diff'

const MAX_SHOWN = 100

interface Props {
  at: TaskRef
  task: TaskView
}

/** A task's files, beside the board. Each leads to its place in the review. */
export function DiffTab(props: Props) {
  return <Files key={workKey(props.at)} {...props} />
}

function Files({ at, task }: Props) {
  const { t } = useTranslation()
  const { diff, problems } = useDiff(at, [task])
  if (!diff) return <ProblemAlert problems={problems} />
  const { files } = diff
  if (files.length === 0) return <p className="tab-empty">{t('review.empty')}</p>

  return (
    <div className="diff-tab">
      <Button label={t('review.open')} onPress={() => reviewTask(at)} />
      <ul aria-label={t('review.files')}>
        {files.slice(0, MAX_SHOWN).map((file) => (
          <li key={file.path}>
            <AriaButton className="row-button" onPress={() => reviewTask(at, file.path)}>
              <OperationIcon operation={file.operation} />
              <FileName path={file.path} />
              <LineCounts added={file.added} removed={file.removed} />
            </AriaButton>
          </li>
        ))}
      </ul>
      {files.length > MAX_SHOWN && (
        <small>{t('review.moreFiles', { count: files.length - MAX_SHOWN })}</small>
      )}
    </div>
  )
}
