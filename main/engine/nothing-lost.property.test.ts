import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { problemsOf } from '../system/problem'
import { openDeck } from './testing/deck'

/** `$N` is a word that no other step writes, so that each piece of work can be looked for. */
const AGENT_STEPS = {
  edit: 'echo $N > agent-$N.txt',
  editIgnored: 'mkdir -p notes; echo $N > notes/$N.md',
  editCopy: 'echo "# $N" >> .env',
  ignore: 'echo $N.local >> .gitignore; echo $N > $N.local',
  commit: 'echo $N > agent-$N.txt; git add agent-$N.txt; git commit -qm Work',
  switchToNew: 'git checkout -qb idea-$N; echo $N > agent-$N.txt',
  switchToUsers: 'git checkout -q release || true; echo $N > agent-$N.txt',
  detach: 'git checkout -q --detach; echo $N > agent-$N.txt',
  stash: 'echo $N > agent-$N.txt; git stash -q; git stash pop -q || true',
}
const USER_STEPS = {
  userEdit: 'echo $N > user-$N.txt',
  userCommit: 'echo $N > user-$N.txt; git add user-$N.txt; git commit -qm Mine',
  userStash: 'echo $N > stashed-$N.txt; git add stashed-$N.txt; git stash -q',
}
const REQUESTS = ['rewind', 'trash', 'restore', 'land']

const turn = fc.array(fc.constantFrom(...Object.keys(AGENT_STEPS)), { minLength: 1, maxLength: 3 })
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ turn, isFinished: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ user: fc.constantFrom(...Object.keys(USER_STEPS)) }) },
  { weight: 4, arbitrary: fc.record({ request: fc.constantFrom(...REQUESTS), pick: fc.nat(9) }) },
)
const games = fc.sample(fc.tuple(step, step, step, step, step, step, step, step), {
  seed: Number(process.env.WAVEDECK_SEED ?? 1),
  numRuns: Number(process.env.WAVEDECK_GAMES ?? 6),
})

const wordsIn = (text) => text.match(/\bw\d+\b/g) ?? []
const wordsUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\/\.(git|wavedeck)(\/|$)/.test(entry.parentPath))
    .flatMap((entry) => wordsIn(fs.readFileSync(path.join(entry.parentPath, entry.name), 'utf8')))

/** One agent and one user on one repository, and what each has written. */
class Game {
  readonly deck = openDeck({
    files: { '.gitignore': '.env\nnotes/\n' },
    config: { worktree: { copy: ['.env'] }, gate: { max_rounds: 1 } },
  })
  readonly written = { agent: [], user: [] }
  readonly git = this.deck.repository.run
  at
  worktree
  branches

  async start() {
    this.deck.repository.write('.env', 'PORT=1\n')
    this.git('switch', '-qc', 'release')
    this.deck.repository.commit({ 'private.txt': '' })
    this.git('switch', '-q', 'main')
    this.branches = this.readBranches()
    this.at = await this.deck.spawn('one')
    this.worktree = (await this.deck.agent('one')).launch.cwd
  }

  async play({ turn, isFinished, user, request, pick }) {
    if (turn) await this.playTurn(turn, isFinished)
    else if (user) this.run('user', USER_STEPS[user], this.deck.repository)
    else await this.request(request, pick)

    const now = this.readBranches()
    if (user === 'userCommit' || request === 'land') {
      this.git('merge-base', '--is-ancestor', this.branches.main, 'main')
      this.branches.main = now.main
    }
    expect(now).toEqual(this.branches)
  }

  /** What the product's own commands bring back: the trash, and each rewind undone. */
  async recover() {
    await this.request('restore')
    const found = wordsUnder(this.worktree)
    // This saves the work as it stands on the agent's own branch, wherever the agent has gone.
    await this.request('rewind')
    for (const { id, cause } of await this.deck.call('snapshot.list', this.at)) {
      if (cause !== 'rewind' || this.written.agent.every((word) => found.includes(word))) continue
      await this.deck.call('snapshot.rewind', { ...this.at, snapshot: id })
      found.push(...wordsUnder(this.worktree))
    }
    return found
  }

  private async playTurn(steps, isFinished) {
    if (!this.isWorking) await this.deck.call('task.message', { ...this.at, text: 'Go on' })
    const agent = await this.deck.agent('one')
    const { cwd: folder, environment } = agent.launch
    for (const name of steps) {
      // A commit on a branch of the user's would be the agent moving it, which only a sandbox can prevent.
      const head = spawnSync('git', ['branch', '--show-current'], { cwd: folder, env: environment })
      const isOnUsers = String(head.stdout).trim() === 'release'
      this.run('agent', AGENT_STEPS[isOnUsers && name === 'commit' ? 'edit' : name], {
        folder,
        environment,
      })
    }
    if (!isFinished) return
    agent.finish({})
    await this.deck.ended(this.at)
  }

  private async request(name, pick = 0) {
    const { deck, at } = this
    if (name !== 'rewind' && this.isWorking) {
      await deck.call('task.kill', { ...at, force: true })
      await deck.ended(at)
    }
    const snapshots = await deck.call('snapshot.list', at)
    const [method, params] = {
      rewind: ['snapshot.rewind', { snapshot: snapshots[pick % snapshots.length].id }],
      trash: ['task.remove'],
      restore: ['trash.restore'],
      land: ['delivery.land', { unfinished: true }],
    }[name]
    await deck.call(method, { ...at, ...params }).catch((error) => {
      expect(problemsOf(error), String(error)).toMatchObject([{ code: 'refused' }])
    })
  }

  private get isWorking() {
    return this.deck.agents.some(({ isEnded }) => !isEnded)
  }

  private run(who, script, { folder, environment }) {
    const word = `w${this.written.agent.length + this.written.user.length}`
    execFileSync('sh', ['-ec', script], {
      cwd: folder,
      env: { ...environment, N: word },
      stdio: 'pipe',
    })
    this.written[who].push(word)
  }

  private readBranches() {
    const [main, release] = this.git('rev-parse', 'main', 'release').split('\n')
    return { main, release }
  }
}

test.each(games.map((steps, index) => [index + 1, steps]))(
  "in random game %i, every file can be got back, and no branch of the user's moves unasked",
  async (_number, steps) => {
    const game = new Game()
    const played = JSON.stringify(steps)
    await game.start()
    for (const each of steps) await game.play(each)

    expect(await game.recover(), played).toEqual(expect.arrayContaining(game.written.agent))
    const stashed = game.git('stash', 'list', '--patch')
    expect([...wordsUnder(game.deck.repository.folder), ...wordsIn(stashed)], played).toEqual(
      expect.arrayContaining(game.written.user),
    )
    expect(game.deck.filesOn('main').join(), played).not.toMatch(
      /stashed-|private|\.local|\.env|notes\//,
    )
  },
  120_000,
)
