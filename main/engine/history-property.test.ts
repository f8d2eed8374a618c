import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openScripted, STYLES } from './testing/scripted-deck'

const action = fc.oneof(
  fc.record({
    does: fc.constant('edit'),
    file: fc.constantFrom('a', 'b'),
    isRemoved: fc.boolean(),
  }),
  fc.record({ does: fc.constantFrom('commit', 'amend', 'sync') }),
  fc.record({ does: fc.constant('land'), style: fc.constantFrom(...STYLES) }),
)
const stories = fc.sample(fc.array(action, { minLength: 8, maxLength: 8 }), {
  seed: 15,
  numRuns: 2,
})

test.each(stories.map((story, index) => [index % 2 ? 'A' : 'fix', story]))(
  'in any order of follow-ups, amends, updates and landings, %s delivers its own work and no more (%#)',
  async (task, story) => {
    const scripts = ['echo 0 > a; echo 0 > b']
    const deck = openScripted({ [task]: scripts }, { plan: [[1, 'A']] })
    deck.commit({ mine: 'draft 0' })
    const at = task === 'fix' ? await deck.spawned(task) : (await deck.run(), {})
    const work = { a: '0', b: '0' }
    const amendedAway = []
    let mine = 'draft 0'

    for (const [index, step] of [...story, { does: 'land', style: {} }].entries()) {
      const text = String(index + 1)
      if (step.does === 'edit') {
        const write = step.isRemoved ? `rm -f ${step.file}` : `echo ${text} > ${step.file}`
        scripts.push(`${write}; echo ${text} > turn`)
        Object.assign(work, { [step.file]: step.isRemoved ? undefined : text, turn: text })
        await deck.followUp(task, at)
      } else if (step.does === 'sync') {
        expect(await deck.call('delivery.sync', at)).toMatchObject({ conflicts: [] })
        await deck.ended(at)
      } else if (step.does === 'land') {
        await deck.land({ ...at, ...step.style })
        expect(await deck.state(at)).toBe('landed')
        const files = deck.filesOn('main').filter((file) => !file.endsWith('.txt'))
        const landed = Object.fromEntries(
          files.map((file) => [file, deck.git('show', `main:${file}`)]),
        )
        expect(landed).toEqual({ ...work, mine })
        expect(deck.log('main', '%H').filter((commit) => amendedAway.includes(commit))).toEqual([])
      } else {
        mine = `draft ${text}`
        if (step.does === 'commit') deck.commit({ mine })
        else {
          amendedAway.push(deck.git('rev-parse', 'main'))
          deck.repository.write('mine', mine)
          deck.git('commit', '--amend', '--no-edit', '--', 'mine')
        }
      }
    }
  },
)
