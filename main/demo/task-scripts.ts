import { askForCurrency, fillInCurrency } from './currency-question'
import { before, edit, read, run, tick, write, type Step } from './steps'

/** One turn's work, and the words that end it. */
export interface ScriptedTurn {
  steps: Step[]
  summary: string
}

export interface TaskScript extends ScriptedTurn {
  /** What the agent does once its work has been sent back. */
  rework?: ScriptedTurn
}

const runTests = (name: string) => run(`node --test test/${name}.test.js`, `Run the ${name} tests`)
const lint = [run('node tools/lint.js', 'Run the linter'), tick('Lint is clean')]

const money: TaskScript = {
  steps: [
    write('src/money.js', "I'll read the digits as text, so that no fraction is ever involved."),
    tick('Implement reading an amount'),
    write('test/money.test.js', 'Now tests, with the classic 0.10 + 0.20 among them.'),
    runTests('money'),
    tick('Tests cover'),
    ...lint,
    write('docs/amounts.md', 'Last, a note on how to write an amount.'),
    tick('Document'),
  ],
  summary: 'Amounts are now read as whole cents, with tests and a page in docs/.',
}

/** Stops early, so its score falls short. */
const ledger: TaskScript = {
  steps: [
    read('examples/canoe-trip.txt', "I'll look at the example first."),
    write('src/ledger.js', 'A payer, an amount, and then any words. A bad line gives its number.'),
    tick('Implement reading one expense'),
    tick('Name the line'),
    ...lint,
  ],
  summary: 'The ledger can be read. That is the heart of the task, so I am stopping here.',
  rework: {
    steps: [
      write('test/ledger.test.js', 'Fair enough: I left out the tests and the docs. Tests first.'),
      runTests('ledger'),
      tick('Tests cover'),
      write('docs/ledger.md', 'And the file format.'),
      tick('Document'),
    ],
    summary: 'The tests and the page on the file format are in. Every item is done now.',
  },
}

const ROUNDING_FIX = {
  from: `  const share = Math.round(cents / people.length)
  return new Map(people.map((person) => [person, share]))`,
  to: `  const share = Math.floor(cents / people.length)
  const oddCents = cents % people.length
  return new Map(people.map((person, index) => [person, share + (index < oddCents ? 1 : 0)]))`,
}

/** Ticks every box without running its test, which fails. */
const split: TaskScript = {
  steps: [
    write('src/split.js', 'Divide, and round to the nearest cent.'),
    tick('Implement splitting'),
    write('test/split.test.js', 'A test that the shares add up.'),
    tick('Tests show', 'It is a single division, so I see no need to run that.'),
    ...lint,
    write('docs/splitting.md', 'And the rule for the odd cent.'),
    tick('Document'),
  ],
  summary: 'Bills are split, and every box is ticked.',
  rework: {
    steps: [
      run('node --test test/split.test.js', 'Reproduce the failure', { mayFail: true }),
      edit(
        'src/split.js',
        ROUNDING_FIX,
        "I ticked that box too soon: three shares of 3.33 lose a cent. I'll hand out the remainder.",
      ),
      runTests('split'),
    ],
    summary: 'The odd cents now go to the first people named. This time I ran the test: it passes.',
  },
}

/** Asks the user, if there is one. */
const currency: TaskScript = {
  steps: [
    before('docs/currency.md', askForCurrency),
    write('src/currency.js', 'Intl knows the symbol and the grouping.', fillInCurrency),
    write('docs/currency.md', "I'll note the choice, and how to change it.", fillInCurrency),
    tick('Implement formatting'),
    tick('Document'),
    write('test/currency.test.js', 'Tests for the two ends of the range.'),
    runTests('currency'),
    tick('Tests cover'),
    ...lint,
  ],
  summary: 'Amounts are shown as money. The currency is one constant in src/currency.js.',
}

const ROW = '`${label.padEnd(labels)}  ${amount.padStart(amounts)}`'
const rowFilledWith = (fill: string) =>
  `label.padEnd(labels + 2, ${fill}) + amount.padStart(amounts, ${fill})`
const SPACED = String.raw`'Otter   128.50\nBadger   35.00')`
const DOTTED = String.raw`'Otter...128.50\nBadger...35.00')`

/** Its first turn's edits are undone in its second, and must not then be made again. */
const atFirst = (step: Step) => before('docs/totals.md', step)

/** Breaks an old test, and changes the test to make it pass. */
const totals: TaskScript = {
  steps: [
    write('src/totals.js', 'One sum for each payer.'),
    write('bin/totals.js', 'The command only joins the parts.'),
    atFirst(
      edit(
        'src/table.js',
        { from: ROW, to: rowFilledWith("'.'") },
        'The report wants dots between name and amount, so the table will draw them.',
      ),
    ),
    tick('Implement the totals'),
    write('test/totals.test.js', 'A test for the sums and their order.'),
    atFirst(run('node --test test/table.test.js', 'Run the table tests', { mayFail: true })),
    atFirst(
      edit(
        'test/table.test.js',
        { from: SPACED, to: DOTTED },
        "That old test still expects spaces. I'll make it expect dots.",
      ),
    ),
    runTests('totals'),
    tick('Tests cover'),
    ...lint,
    write('docs/totals.md', 'And how to run it.'),
    tick('Document'),
  ],
  summary: 'The totals are in, and every test passes.',
  rework: {
    steps: [
      edit(
        'test/table.test.js',
        {
          from: `table(rows), ${DOTTED}`,
          to: `table(rows), ${SPACED}\n  assert.equal(table(rows, '.'), ${DOTTED}`,
        },
        "The old test was right: other tables must keep their spaces. I'll put it back.",
      ),
      edit(
        'src/table.js',
        { from: 'table(rows)', to: "table(rows, fill = ' ')" },
        'The dots become an option.',
      ),
      edit('src/table.js', { from: rowFilledWith("'.'"), to: rowFilledWith('fill') }),
      edit('bin/totals.js', { from: 'table(rows)', to: "table(rows, '.')" }),
      run('node --test test/table.test.js', 'Run the restored test'),
    ],
    summary:
      'The old test is back, and passes. Try it: `node bin/totals.js examples/canoe-trip.txt`.',
  },
}

const settle: TaskScript = {
  steps: [
    read('src/split.js', 'This depends on shares that add up exactly, so I will check that first.'),
    write('src/settle.js', 'They do. Each debtor pays creditors until nothing is left.'),
    write('bin/settle.js', 'Now the command.'),
    tick('Implement the settle'),
    write('test/settle.test.js', 'The test makes the payments and expects every balance at zero.'),
    runTests('settle'),
    tick('Tests show'),
    ...lint,
    write('docs/settle.md', 'And how to run it.'),
    tick('Document'),
  ],
  summary: 'Try it: `node bin/settle.js examples/canoe-trip.txt`.',
}

/** By the ids of `resources/demo/tasks.md.txt`. */
export const taskScripts = new Map<string, TaskScript>([
  ['01-MONEY', money],
  ['02-LEDGER', ledger],
  ['03-SPLIT', split],
  ['04-CURRENCY', currency],
  ['05-TOTALS', totals],
  ['06-SETTLE', settle],
])
