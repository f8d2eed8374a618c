import { execFileSync } from 'node:child_process'
import { openDeck } from './deck'

export const KEY = 'made-up-0123456789abcdef'
export const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\n'
export const STYLES = [{}, { squash: true }, { merge: true }]

/** Each agent runs the next script of its task in its worktree, or else writes a file of its own. */
export function openScripted(scripts = {}, options = {}) {
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [2, 'B'],
    ],
    files: { 'lines.txt': LINES },
    play(agent) {
      const script = scripts[agent.task]?.shift()
      if (!script) return agent.finish()
      const { cwd, environment: env } = agent.launch
      agent.finish({}, String(execFileSync('sh', ['-ec', script], { cwd, env })) || 'Done.')
    },
    ...options,
  })
  const git = deck.repository.run
  return {
    ...deck,
    git,
    /** Commits these files, and not the statuses in the plan. */
    commit(files, message = 'Mine') {
      for (const [file, text] of Object.entries(files)) deck.repository.write(file, text)
      git('add', '--', ...Object.keys(files))
      git('commit', '--message', message)
      return git('rev-parse', 'HEAD')
    },
    log: (range, format = '%s') => git('log', '--reverse', `--format=${format}`, range).split('\n'),
    land: (params = {}) => deck.call('delivery.land', params),
    state: async (at = {}) => (await deck.call('delivery.get', at)).state,
    async followUp(task, at = {}) {
      await deck.call('task.message', { ...at, task, text: 'Once more' })
      await deck.ended(at)
    },
    async spawned(name, params = {}) {
      const at = await deck.spawn(name, params)
      await deck.ended(at)
      return at
    },
  }
}

/** A script that changes a word of `lines.txt`. */
export const edit = (from, to) => `sed -i.old s/${from}/${to}/ lines.txt; rm lines.txt.old`
