import { expect, test } from 'vitest'
import { project } from '../test-runs/testing/project'
import { withBaseTests } from './inline-tests'
import { expectGoodMutants, SAMPLES, versionsOf } from './testing/samples'

const CRATE = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'

test('the mutants of Go compile and do not crash, and an honest test notices one of the first two', async () => {
  const versions = await versionsOf(SAMPLES.go)
  const checks = SAMPLES.go.calls.map(
    ([call, value]) => `fmt.Sprint(${call}) == ${JSON.stringify(value)},`,
  )
  const check = `package code
import "fmt"
func must(n int, err error) int { if err != nil { panic(err) }; return n }
func Check() (outcome string) {
  defer func() { if problem := recover(); problem != nil { outcome = fmt.Sprint(problem) } }()
  for _, isSame := range []bool{${checks.join('\n')}\n} { if !isSame { return "differs" } }
  return "same"
}`
  const each = (line) => versions.map((_, index) => line(`v${index}`)).join('\n')
  const files = {
    'go.mod': 'module calc\n\ngo 1.19\n',
    'main.go': `package main\nimport (\n${each((name) => `${name} "calc/${name}"`)}\n)\nfunc main() {\n${each((name) => `println(${name}.Check())`)}\n}`,
  }
  for (const [index, { text }] of versions.entries())
    Object.assign(files, { [`v${index}/code.go`]: text, [`v${index}/check.go`]: check })
  const { code, output } = await project(files).run('go run .')
  expect(code, output).toBe(0)
  expectGoodMutants(SAMPLES.go, versions, output.trim().split('\n'))
})

test('the mutants of Rust compile without a warning and do not crash, and an honest test notices one of the first two', async () => {
  const versions = await versionsOf(SAMPLES.rust)
  const checks = SAMPLES.rust.calls.map(
    ([call, value]) => `format!("{:?}", ${call}) == ${JSON.stringify(value)}`,
  )
  const check = `pub fn check() -> bool { [${checks}].iter().all(|same| *same) }`
  const modules = versions.map(({ text }, index) => `mod v${index} {\n${text}\n${check}\n}`)
  const main = `#![deny(warnings)]
${modules.join('\n')}
fn main() {
  std::panic::set_hook(Box::new(|_| {}));
  for check in [${versions.map((_, index) => `v${index}::check`)}] {
    println!("{}", std::panic::catch_unwind(check).map_or("panics", |same| if same { "same" } else { "differs" }));
  }
}`
  const { code, output } = await project({ 'Cargo.toml': CRATE, 'src/main.rs': main }).run(
    'cargo run --quiet',
  )
  expect(code, output).toBe(0)
  expectGoodMutants(SAMPLES.rust, versions, output.trim().split('\n'))
})

test("cargo runs the base's inline tests on the new code", async () => {
  const version = (value) =>
    `pub fn one() -> i32 { ${value} }\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn is_one() { assert_eq!(super::one(), ${value}); }\n}\n`
  const restored = await withBaseTests(version(1), version(2), [])
  const { report } = await project({ 'Cargo.toml': CRATE, 'src/lib.rs': restored }).run(
    'cargo test --lib',
  )
  expect(report).toMatchObject({ failed: 1, broken: 0, tests: [{ name: 'tests::is_one' }] })
})
