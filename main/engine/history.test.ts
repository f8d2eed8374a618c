import { describe, expect, test } from 'vitest'
import { planOf } from '../specs/testing/fixtures'
import { BRANCH, PLAN_FILE } from './testing/deck'
import { edit, KEY, LINES, openScripted, STYLES } from './testing/scripted-deck'

describe('the history that lands', () => {
  test("has a commit for each task, with the agent's message and author, and no merge", async () => {
    const own =
      'git add -A; git commit -q --author="Ann <ann@example.com>" -m "Store tags" -m "In one table."'
    const deck = openScripted({
      A: [`echo a > a.txt; ${own}; echo left > left.txt`, 'echo more >> a.txt'],
    })
    await deck.run()
    deck.commit({ 'early.txt': '' })
    await deck.call('delivery.sync')
    await deck.followUp('A')
    const base = deck.commit({ 'hot-fix.txt': '' })

    expect(await deck.land()).toMatchObject({ how: 'per_task' })
    expect(deck.log(`${base}..main`, '%an: %s')).toEqual([
      'Ann: Store tags',
      `Test: ${(await deck.task('B')).name}`,
    ])
    expect(deck.git('show', '--format=%b', '--name-only', 'main~')).toBe(
      'In one table.\n\nCo-authored-by: Test <test@example.com>\n\n\na.txt\nleft.txt',
    )
    expect(deck.git('show', 'main~:a.txt')).toBe('a\nmore')
    expect(await deck.call('delivery.get')).toMatchObject({ state: 'landed', behind: 1 })
  })

  test("takes the subject from an agent's closing message", async () => {
    const deck = openScripted({
      fix: ['echo a > a.txt; echo "Done."; echo "**Commit:** Round the total"'],
    })
    await deck.land(await deck.spawned('fix'))
    expect(deck.log('main~..main')).toEqual(['Round the total'])
  })

  test('keeps a commit for each task after a conflict was resolved', async () => {
    const deck = openScripted({
      A: [edit('one', 'ours')],
      'SYNC-1': [`git checkout -q --ours lines.txt; ${edit('ours', 'ours-and-theirs')}`],
    })
    await deck.run()
    const base = deck.commit({ 'lines.txt': LINES.replace('one', 'theirs') })
    await expect(deck.land()).rejects.toThrow('conflicts with main in lines.txt')
    await deck.call('delivery.sync')
    await deck.ended()
    await deck.land()
    expect(deck.git('log', '--format=', '--name-only', `${base}..main`)).toBe('B.txt\nlines.txt')
    expect(deck.log(`${base}..main`)).toHaveLength(2)
    expect(deck.git('log', '-p', 'main')).not.toContain('<<<<<<<')
  })

  test('is the branch itself with `merge`', async () => {
    const deck = openScripted()
    await deck.run()
    expect(await deck.land({ merge: true })).toMatchObject({
      how: 'fast_forward',
      commit: deck.git('rev-parse', BRANCH),
    })
  })

  test("includes an earlier agent's work that this one continued", async () => {
    const deck = openScripted()
    await deck.spawned('first')
    await deck.land(await deck.spawned('second', { continueFrom: 'first' }))
    expect(deck.filesOn('main')).toEqual(expect.arrayContaining(['first.txt', 'second.txt']))
  })

  test("keeps the commits of a user's branch that an agent worked on", async () => {
    const deck = openScripted()
    deck.git('switch', '-c', 'feature')
    deck.commit({ 'mine.txt': '' }, 'Begin the feature')
    deck.git('switch', 'main')
    const base = deck.commit({ 'other.txt': '' })
    await deck.land(await deck.spawned('fix', { branch: 'feature' }))
    expect(deck.log(`${base}..main`)).toEqual(['Begin the feature', 'Do it'])
  })
})

describe('landing', () => {
  test.each([
    [{}, false],
    [{ squash: true }, false],
    [{ merge: true }, false],
    [{ merge: true }, true],
  ])('with %o leaves out what was amended away (updated: %s)', async (style, isUpdated) => {
    const deck = openScripted()
    deck.commit({ 'keys.txt': KEY, 'mine.txt': 'mine' })
    await deck.run()
    deck.git('rm', 'keys.txt')
    deck.git('commit', '--amend', '--no-edit')
    if (isUpdated) await deck.call('delivery.sync')
    const { files } = await deck.call('diff.get', { task: null })
    expect(files.map(({ path }) => path)).toEqual(['A.txt', 'B.txt'])

    await deck.land(style)
    expect(deck.filesOn('main')).toEqual(['A.txt', 'B.txt', 'lines.txt', 'mine.txt', 'notes.txt'])
    expect(deck.git('log', '-p', 'main')).not.toContain(KEY)
    expect(await deck.state()).toBe('landed')
    expect(JSON.stringify(await deck.call('archive.preview'))).not.toContain('has not landed')
  })

  test.each(STYLES)(
    'with %o leaves out the private branch that the work started on',
    async (style) => {
      const deck = openScripted()
      deck.git('switch', '-c', 'private')
      deck.commit({ 'diary.txt': 'private' })
      await deck.land({ ...(await deck.spawned('fix')), ...style, into: 'main' })
      expect(deck.filesOn('main')).toEqual(['fix.txt', 'lines.txt', 'notes.txt'])
      expect(deck.git('log', 'main', '--', 'diary.txt')).toBe('')
    },
  )

  test.each([
    [{}, 'A'],
    [{ squash: true }, 'fix'],
    [{ merge: true }, 'fix'],
  ])('with %o lets %s follow up, update and land again', async (style, task) => {
    const deck = openScripted({
      [task]: [
        `${edit('one', '1')}; echo x > gone.txt`,
        edit('1', 'uno'),
        'rm gone.txt',
        edit('eins', 'ein'),
      ],
    })
    const at = task === 'fix' ? await deck.spawned(task) : (await deck.run(), {})
    const landAgain = async () => {
      await deck.followUp(task, at)
      expect(await deck.state(at)).toBe('unlanded')
      await deck.land({ ...at, ...style })
      expect(await deck.state(at)).toBe('landed')
    }
    await deck.land({ ...at, ...style })
    await landAgain()
    deck.commit({ 'lines.txt': LINES.replace('one', 'eins') })
    await landAgain()
    expect(deck.filesOn('main')).not.toContain('gone.txt')

    deck.commit({ 'later.txt': '' })
    expect(await deck.call('delivery.sync', at)).toMatchObject({ conflicts: [] })
    await deck.ended(at)
    expect(await deck.state(at)).toBe('landed')
    await landAgain()
    expect(deck.repository.read('lines.txt')).toBe(LINES.replace('one', 'ein'))
  })
})

describe('after a landing', () => {
  test('a squash by hand does not conflict with its follow-up', async () => {
    const deck = openScripted({
      fix: [`${edit('one', '1')}; echo x > gone.txt`, `${edit('1', 'uno')}; rm gone.txt`],
    })
    const at = await deck.spawned('fix')
    deck.git('merge', '--squash', 'wavedeck/agent/fix')
    deck.git('commit', '-m', 'Squashed')
    await deck.followUp('fix', at)
    await deck.land(at)
    expect(deck.repository.read('lines.txt')).toContain('uno')
    expect(deck.filesOn('main')).not.toContain('gone.txt')
  })

  test('an agent may amend what has landed', async () => {
    const deck = openScripted({
      fix: [edit('one', '1'), `${edit('1', 'uno')}; git commit -qa --amend -m Again`],
    })
    const at = await deck.spawned('fix')
    await deck.land(at)
    deck.commit({ 'other.txt': '' })
    await deck.followUp('fix', at)
    await deck.land(at)
    expect(deck.repository.read('lines.txt')).toContain('uno')
  })

  test.each([false, true])(
    'an amend that only takes a file away is new work (updated: %s)',
    async (isUpdated) => {
      const deck = openScripted({
        fix: [
          'echo > kept.txt; echo > junk.txt',
          'git rm -q junk.txt; git commit -q --amend -m Again',
        ],
      })
      const at = await deck.spawned('fix')
      await deck.land(at)
      await deck.followUp('fix', at)
      deck.commit({ 'other.txt': '' })
      if (isUpdated) await deck.call('delivery.sync', at)
      expect(await deck.ended(at)).toEqual({ fix: 'finished' })
      expect(await deck.state(at)).toBe('unlanded')
      await deck.land(at)
      expect(deck.filesOn('main')).toEqual(['kept.txt', 'lines.txt', 'notes.txt', 'other.txt'])
    },
  )

  test('work that was updated since still goes whole, and alone, into another branch', async () => {
    const deck = openScripted({ A: ['', 'echo more > more.txt'] })
    deck.git('branch', 'release')
    await deck.run()
    await deck.land()
    deck.commit({ 'only-main.txt': '' })
    await deck.call('delivery.sync')
    await deck.followUp('A')
    await deck.land({ into: 'release' })
    expect(deck.filesOn('release')).toEqual([
      'A.txt',
      'B.txt',
      'lines.txt',
      'more.txt',
      'notes.txt',
    ])
    expect(deck.git('log', 'release', '--', 'only-main.txt')).toBe('')
  })

  test('a landing that the user takes back is not landed, and lands again', async () => {
    const deck = openScripted()
    await deck.run()
    await deck.land()
    deck.git('reset', '--keep', 'main~2')
    expect(await deck.state()).toBe('unlanded')
    await deck.land()
    expect(deck.filesOn('main')).toEqual(['A.txt', 'B.txt', 'lines.txt', 'notes.txt'])
  })

  test("a task that is added starts from the user's newer commits", async () => {
    const deck = openScripted({ C: ['cp later.txt C.txt'] })
    await deck.run()
    await deck.land()
    const base = deck.commit({ 'later.txt': 'later' })
    deck.repository.write(
      PLAN_FILE,
      planOf([
        [1, 'A', '-', 'completed'],
        [2, 'B', '-', 'completed'],
        [3, 'C'],
      ]),
    )
    expect(await deck.run()).toMatchObject({ C: 'finished' })
    await deck.land()
    expect(deck.git('log', '--format=', '--name-only', `${base}..main`)).toBe('C.txt')
  })
})
