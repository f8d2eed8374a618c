import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { Board } from '../board/board'
import { BoardTools, RunProgress } from '../board/board-tools'
import { PlanGuide } from '../board/plan-guide'
import { ChangeDocuments } from '../documents/change-documents'
import { UnsavedDot } from '../documents/document-row'
import { showView } from '../projects/navigation'
import { problemsOfPlan, type ChangeRef } from '../projects/project'
import { viewSchema, type Selected, type View } from '../projects/selection'
import { Review } from '../review/review'
import { TimelineView } from '../timeline/timeline-view'
import { Questions } from './questions'
import { Requirements } from './requirements'
import './workflow.css'

interface Props {
  at: ChangeRef
  change: ChangeView
  selected: Selected
}

export function ChangeViews({ at, change, selected: { view, task, selection } }: Props) {
  const { t } = useTranslation()
  const { documents, questions, requirements, deltaProblems, stages } = change.workflow
  const hasTasks = change.tasks.length > 0
  // A requirement without evidence counts as a gap only once its work is done.
  const gaps = requirements.filter(
    ({ gap }) => gap === 'no_task' || (gap && stages.apply === 'completed'),
  )
  const marks = {
    board: null,
    timeline: null,
    documents: <UnsavedDot project={at.project} documents={documents} />,
    questions: <Count of={questions.filter(({ answer }) => answer === null).length} />,
    requirements: <Count of={gaps.length + deltaProblems.length} />,
    review: null,
  }

  function labelOf(name: View): string {
    if (name === 'timeline') return t('timeline.title')
    return name === 'review' ? t('review.label') : t(`views.${name}`)
  }

  return (
    <Tabs
      className="change-views"
      selectedKey={view}
      onSelectionChange={(key) => showView(at, viewSchema.parse(key))}
    >
      <div className="view-bar">
        <TabList className="view-tabs" aria-label={t('views.label')}>
          {viewSchema.options.map((name) => (
            <Tab key={name} id={name} className="task-tab">
              {labelOf(name)}
              {marks[name]}
            </Tab>
          ))}
        </TabList>
        <RunProgress change={change} />
        {view === 'board' && hasTasks && <BoardTools at={at} change={change} />}
      </div>
      <TabPanel id="board" className="view">
        {hasTasks ? (
          <Board at={at} tasks={change.tasks} criticalPath={change.criticalPath} selected={task} />
        ) : (
          // A plan that cannot be read has its problems above, and is not empty.
          problemsOfPlan(change).length === 0 && <PlanGuide project={at.project} change={change} />
        )}
      </TabPanel>
      <TabPanel id="timeline" className="view">
        <TimelineView at={at} change={change} selected={task} />
      </TabPanel>
      <TabPanel id="documents" className="view">
        <ChangeDocuments project={at.project} change={change} selection={selection} />
      </TabPanel>
      <TabPanel id="questions" className="view">
        <Questions at={at} questions={questions} />
      </TabPanel>
      <TabPanel id="requirements" className="view">
        <Requirements at={at} change={change} />
      </TabPanel>
      <TabPanel id="review" className="view">
        <Review at={at} change={change} />
      </TabPanel>
    </Tabs>
  )
}

function Count({ of }: { of: number }) {
  return of > 0 && <span className="badge">{of}</span>
}
