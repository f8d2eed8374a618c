export const importing = {
  'import.tooManyTasks': 'The list has more than the limit of {{limit}} tasks.',
  'plan.split': 'Split it into several changes.',
  'import.writeBoxes':
    'Write each task as a box such as "- [ ] 1.1 Save a tag" or a heading such as "## Task 1: Save a tag", outside any code fence. Or hand the file to the planning agent (`--draft`).',
  'import.doesNotFit': 'The list does not fit in a plan. {{problem}}',
  'import.orderByMarks':
    'Tasks run in the order of the list, except that neighbours marked as parallel under one heading run together.',
  'import.orderSequential':
    'No task is marked as parallel, so each waits for the one before it. Remove the dependencies that are not real, and arrange the plan.',
  'unit.line': 'line {{line}}',
  'file.missing': 'There is no such file.',
  'import.giveTaskList':
    'Give the file or folder of a task list, backlog or plan. `wavedeck import` alone lists those in this repository.',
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
  'import.noBoxes':
    'The file has no boxes and no "Task 1" or "Step 1" headings, so there are no tasks to import.',
  'import.unclosedHere': 'The {{block}} that starts here is never closed.',
  'import.orderBy.graph':
    "Tasks wait for each other as their sub-tasks do in the list's graph, and those that start in the same wave of it run together.",
  'import.orderBy.phases':
    'Phases and stories that the list calls independent run side by side. Within each, tasks keep their order unless they are marked as parallel.',
  'import.orderByPriority':
    'No story names a dependency, so they run one at a time, by priority. Remove the dependencies that are not real, and arrange the plan.',
  'import.orderOfHeadings':
    'Each task waits for those before it, unless it says what it depends on or is marked as parallel.',
  'import.readAs.task-master': "The file was read as Task Master's tasks.",
  'import.readAs.beads': "The file was read as Beads' issues.",
  'import.readAs.ralph': "The file was read as Ralph's user stories.",
  'import.readAs.backlog.md': "It was read as Backlog.md's task files.",
  'import.readAs.gsd':
    "It was read as GSD's plans. A plan with a summary beside it counts as done.",
  'import.readAs.plan':
    'The file was read as a plan with a heading for each task. Its other sections are in plan.md, which every agent gets.',
  'import.guess.deferredLeftOut': 'A section of deferred work was left out: {{subjects}}.',
  'import.guess.deferredSkipped':
    'The boxes of a section of deferred work are skipped, in a task that counts as completed and does not run: {{subjects}}.',
  'import.guess.shelved': 'Work that is cancelled or deferred was left out: {{subjects}}.',
  'import.guess.dependencyMissing':
    'A dependency on work that was not imported was left out for: {{subjects}}.',
  'import.guess.openUnderDone':
    'The items that a finished task left open are skipped: {{subjects}}.',
  'import.guess.doneUnderOpen': 'A task is still open although none of its items is: {{subjects}}.',
  'import.guess.verifyLeavesCheckout':
    'A command that names a folder outside the project is in the description, and will not be run: {{subjects}}.',
  'import.guess.otherTags':
    'The file has other tags, which you can import one at a time: {{subjects}}.',
  'import.guess.checkpoint': 'A checkpoint is a task whose agent will ask you: {{subjects}}.',
  'import.guess.fileUnread': 'A file that could not be read was left out: {{subjects}}',
  'import.empty': 'This file is empty.',
  'import.empty.remedy': 'Have its tool write the file again.',
  'import.notJson': 'This is not valid JSON: {{cause}}',
  'import.notJson.remedy':
    'Look for a comment, a trailing comma, a code fence or the marks of a merge conflict, or have its tool write the file again.',
  'import.wrongField': 'The field {{field}} is missing, or holds the wrong kind of value.',
  'import.wrongField.remedy': 'Correct it, or hand the file to the planning agent (`--draft`).',
  'import.unknownJson': "This JSON holds neither Task Master's tasks nor Ralph's user stories.",
  'import.unknownJson.remedy':
    'Give another file, or hand this one to the planning agent (`--draft`).',
  'import.noSuchTag': 'The file has no tasks under the tag {{tag}}.',
  'import.noSuchTag.remedy': 'Choose one of these: {{tags}}.',
  'import.noTasks': 'It holds no tasks, or only ones that are cancelled or deferred.',
  'import.noTasks.remedy': 'Add or reopen a task in the tool that wrote it, and import it again.',
  'import.nothingInFolder': 'This folder holds no task list, Backlog.md task or GSD plan.',
  'import.nothingInFolder.remedy': 'Give one file, or the folder of one feature or phase.',
  'import.nothingToDraft': 'The planning agent needs one file with text in it.',
  'import.nothingToDraft.remedy': 'Give the file that describes the work.',
} as const
