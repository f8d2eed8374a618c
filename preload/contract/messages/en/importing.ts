export const importing = {
  'import.tooManyTasks': 'The list has more than the limit of {{limit}} tasks.',
  'plan.split': 'Split it into several changes.',
  'import.writeBoxes':
    'Write each task as a line such as "- [ ] 1.1 Save a tag", outside any code fence.',
  'import.doesNotFit': 'The list does not fit in a plan. {{problem}}',
  'import.orderByGraph':
    'Tasks run in the order of the list, except that neighbours whose sub-tasks are all in one wave of its graph run together.',
  'import.orderByMarks':
    'Tasks run in the order of the list, except that neighbours marked as parallel under one heading run together.',
  'import.orderSequential':
    'No task is marked as parallel, so each waits for the one before it. Remove the dependencies that are not real, and arrange the plan.',
  'unit.line': 'line {{line}}',
  'file.missing': 'There is no such file.',
  'import.giveTaskList': 'Give the tasks.md of a spec-kit, Kiro or OpenSpec feature.',
  'import.notCopied': 'It was not copied. {{problem}}',
  'import.guess.headingBecameTask': 'The boxes under one heading became one task: {{subjects}}.',
  'import.guess.boxBecameTask': 'A box and those below it became one task: {{subjects}}.',
  'import.guess.idsMade': "Ids were made from the tasks' places and names: {{subjects}}.",
  'import.guess.idRepeated': 'An id that the list repeats was given a suffix: {{subjects}}.',
  'import.guess.sectionWithoutBoxes':
    'A section without boxes is no task, and is in the description of the task next to it: {{subjects}}.',
  'import.guess.dependenciesRead': 'Dependencies were read from the text for: {{subjects}}.',
  'import.guess.dependencyUnknown':
    'A dependency that names no single task of the list was left out: {{subjects}}.',
  'import.guess.dependencyLater':
    'A task that is said to need a later one runs after it: {{subjects}}.',
  'import.guess.dependencyCycle':
    'The stated dependencies form a cycle, so those on later tasks were left out for: {{subjects}}.',
  'import.guess.largeParallelStep':
    'After a very large parallel step, only the wave makes a task wait for all of it: {{subjects}}.',
  'import.guess.markedBox':
    'A box with a mark such as "-" or "~" counts as open, not as skipped: {{subjects}}.',
  'import.guess.optionalBox':
    'A box that a star makes optional is scored like any other, until you skip it: {{subjects}}.',
  'import.guess.openUnderTicked':
    'A box is open although its parent is ticked, so its task is not completed: {{subjects}}.',
  'import.guess.verifyIsRun':
    'What follows "verify:" will be run as a command, so check it: {{subjects}}.',
  'import.guess.hiddenBox':
    'A box in a comment, a quotation or a heading is not an item: {{subjects}}.',
  'import.readAs.spec-kit': 'The file was read as a spec-kit task list.',
  'import.readAs.kiro': 'The file was read as a Kiro task list.',
  'import.readAs.openspec': 'The file was read as an OpenSpec task list.',
  'import.unclosedOnLine':
    'The {{block}} on line {{line}} is never closed, so no box below it was read.',
  'import.noBoxes': 'The file has no boxes, so there are no tasks to import.',
  'import.unclosedHere': 'The {{block}} that starts here is never closed.',
} as const
