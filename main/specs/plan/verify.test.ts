import { expect, test } from 'vitest'
import { english } from '../../system/testing/english'
import { planWithSection } from '../testing/fixtures'
import { announcedTests } from './changed-tests'
import { parsePlan } from './parse'

const read = (body) => {
  const { tasks, warnings } = parsePlan(planWithSection(body), 'tasks.md')
  return { commands: tasks[0].checklist.map(({ verify }) => verify), warnings: english(warnings) }
}

test.each([
  ['on a second line', '- [ ] It builds\n      (verify: `make`)', 'make'],
  ['on a second line that is not indented', '- [ ] It builds\n(verify: `make`)', 'make'],
  ['wrapped in the middle', '- [ ] It builds (verify: `make\n  all`)', 'make all'],
  ['in a sub-bullet', '- [ ] It builds\n  - Takes a while\n  - verify: `make`, at the top', 'make'],
  ['after an empty line', '- [ ] It builds\n\n  **Verify**: `make`', 'make'],
  ['in bold', '- [ ] It builds (**verify:** `make`)', 'make'],
  ['in bold, brackets and all', '- [ ] It builds **(verify: `make`)**', 'make'],
  ['in bold with no brackets', '- [ ] It builds, **verify**: `make`', 'make'],
  ['in Chinese', '- [ ] 能构建\n  - 验证：`make`', 'make'],
  [
    'in a block of code',
    '- [ ] It builds\n  - Verify:\n    ```sh\n    make\n    make test\n    ```',
    'make\nmake test',
  ],
  ['twice', '- [ ] It builds (verify: `make`) (verify: `cd a || exit`)', 'make && (cd a || exit)'],
  ['with two commands', '- [ ] It builds (verify: `make` and `make test`)', 'make && make test'],
])('a verify command is found %s', (_where, body, command) => {
  expect(read(`${body}\n- [ ] Another\n`)).toEqual({ commands: [command, null], warnings: [] })
})

test.each(['**Verify**: `make`\n\n- [ ] It builds', '- [ ] We verify: `parse` is called twice'])(
  'one that will not run is warned of: %j',
  (body) => {
    expect(read(body)).toMatchObject({
      commands: [null],
      warnings: [{ line: 6, message: expect.stringContaining('will not run') }],
    })
  },
)

test.each([
  ['**Changes tests**: test/a.test.js, test/b/*.{js,ts}', ['test/a.test.js', 'test/b/*.{js,ts}']],
  ['- **Changes tests:** `./my tests/`, because the limit moves', ['my tests']],
  ['**Changes tests**:\n\n- test/a.js\n- **/b.js\n- [ ] An item', ['test/a.js', '**/b.js']],
  ['**修改测试**：tests\\a.py、tests/b.py', ['tests/a.py', 'tests/b.py']],
  ['This changes tests: none', []],
])('%j announces %j', (description, patterns) => {
  expect(announcedTests(description)).toEqual(patterns)
})
