import fs from 'node:fs'
import path from 'node:path'
import { findProject } from '../../../../engine/find-project'
import { unlessMissing } from '../../../../system/files'
import { FolderWatcher } from '../../../../system/folder-watcher'
import { FileTail } from '../../../../system/logs/file-tail'
import { logParts } from '../../../../system/logs/rotating-log'
import { plainText } from '../../../../system/text'
import { isUnderWay } from '../../../task-rules'
import { taskAt } from '../../printing/agent-list'
import { CliCommand } from '../../cli-command'
import { findAgent, idOf, readJob, type Place } from '../../find-target'
import { whenAborted } from '../../lifetime'
import { AGENT_HELP, wholeNumber } from '../../options'
import { print, printToStderr } from '../../output'
import { followProject } from '../../session'

export default new CliCommand()
  .description('print what an agent did and said')
  .examples({
    'logs fix-login -f': 'follow it until it ends',
    'logs add-tags/01-STORE -t 200': "a task's last 200 lines",
  })
  .argument('<agent>', AGENT_HELP)
  .option('-f, --follow', 'go on printing until the agent ends')
  .option('-t, --tail <lines>', 'how many lines to start with', wholeNumber(0, 10_000_000), 50)
  .action(async (id, options) => {
    // Without `--follow` it reads the files itself, and needs no engine.
    const root = await findProject(process.cwd())
    const place = findAgent(root, id)
    const file = readJob(root, place).outputLog
    const tail = new FileTail(file)

    let lines = [...tail.newLines()]
    for (const older of logParts(file).slice(1)) {
      if (lines.length < options.tail) lines = [...new FileTail(older).newLines(), ...lines]
    }
    if (!options.follow) lines.push(...tail.unfinishedLine())
    printLines(lines.slice(Math.max(0, lines.length - options.tail)))
    if (options.follow) await follow(place, file, tail)
    else if (!unlessMissing(() => fs.statSync(file)))
      printToStderr(
        `${idOf(place)} has no log: it has not started, or its log is past its retention.`,
      )
  })

/** A queued agent is waited for, as is one that is about to be started again. */
const WILL_START = [
  'waits_for_slot',
  'waits_for_turn',
  'checking_base',
  'asking_remote',
  'rate_limited',
  'paused',
]

async function follow(place: Place, file: string, tail: FileTail): Promise<void> {
  const project = await followProject()
  const printNew = () => printLines([...tail.newLines()])
  const watched = { folder: path.dirname(file), names: [path.basename(file)] }
  let watcher: FolderWatcher | undefined

  const catchUp = () => {
    // A queued task has no folder to watch yet.
    if (fs.existsSync(watched.folder)) watcher ??= new FolderWatcher(() => [watched], printNew)
    printNew()
    const task = taskAt(project.state(), place)
    if (!task || !(isUnderWay(task) || WILL_START.includes(task.reason.code)))
      project.ending.abort()
  }
  catchUp()
  const following = project.onDidChange(catchUp)
  await whenAborted(project.ending.signal)
  following.dispose()
  watcher?.dispose()
  printNew()
}

/** A line that was drawn over, as a progress bar is, counts as its last form. */
function printLines(lines: string[]): void {
  const shown = lines.map((line) =>
    plainText(line.split('\r').findLast((part) => part !== '') ?? ''),
  )
  if (shown.length > 0) print(shown.join('\n'))
}
