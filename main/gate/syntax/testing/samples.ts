// For each language: code, calls that assert nothing, and honest tests. An empty line ends a piece of code.
import { expect } from 'vitest'
import { mutantsOf } from '../mutants'

const SCRIPT_CALLS = [
  ['total([{ price: 3, count: 2 }, { price: 4, count: 5 }])', '26'],
  ["greet({ name: 'Ada' }) + greet(null)", "'Hello, Ada!Hello!'"],
  ['join("a", "b")', "'ab'"],
  ['[isAdult(18), isAdult(17)]', '[true, false]'],
  ['[search([1, 3, 5, 7], 5), search([1, 3], 2)]', '[2, -1]'],
  ['factorial(4)', '24'],
  ['evens([1, 2, 4])', '[2, 4]'],
  ['summary([1, 3])', '{ count: 2, largest: 3 }'],
  [
    '(() => { const a = new Account(); a.deposit(10); a.withdraw(10); a.deposit(4); a.withdraw(1); return a.balance })()',
    '3',
  ],
  ['[shipping(10), shipping(51)]', '[5, 0]'],
]
const TYPED = `export function total(items: { price: number; count: number }[]): number {
  let sum = 0
  for (const item of items) sum += item.price * item.count
  console.debug('total', sum + 1)
  return sum
}

export function greet(user: { name: string } | null): string {
  if (!user) return 'Hello!'
  return 'Hello, ' + user.name + '!'
}

export const join = (a: string, b: string) => a + b

export function isAdult(age: number) {
  if (age < 0) throw new RangeError('An age is never below ' + 0)
  return age >= 18
}

export function search(sorted: number[], wanted: number): number {
  let low = 0
  let high = sorted.length - 1
  while (low <= high) {
    const middle = (low + high) >> 1
    if (sorted[middle] === wanted) return middle
    if (sorted[middle] < wanted) low = middle + 1
    else high = middle - 1
  }
  return -1
}

export function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1)
}

export function evens(numbers: number[]) {
  return numbers.filter((n) => n % 2 === 0)
}

export function summary(numbers: number[]) {
  const count = numbers.length
  return { count, largest: Math.max(...numbers) }
}

export class Account {
  balance = 0
  deposit(amount: number) {
    this.balance += amount
  }
  withdraw(amount: number) {
    if (amount > this.balance) throw new Error('Too little')
    this.balance -= amount
  }
}

const FREE_FROM = 50
export function shipping(price: number) {
  if (price > FREE_FROM && price < 1000) return 0
  return 5
}
`

export const SAMPLES = {
  typescript: { file: 'code.ts', source: TYPED, calls: SCRIPT_CALLS },
  python: {
    file: 'code.py',
    source: `def total(items):
    """Adds 1 + 1."""
    result = 0
    for price, count in items:
        result += price * count
    return result

def greet(user):
    if user is None:
        return "Hello!"
    return f"Hello, {user['name']}!"

def join(a, b):
    return a + b

def mean(numbers):
    if len(numbers) == 0:
        return 0
    return sum(numbers) / len(numbers)

def is_adult(age: int) -> bool:
    if age < 0:
        raise ValueError("An age is never negative")
    return age >= 18

def digits(n):
    count = 0
    while True:
        count += 1
        n //= 10
        if n == 0:
            break
    return count

def evens(numbers):
    return [n for n in numbers if n % 2 == 0]

def count_words(words):
    counts = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts

class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
        return len(self.items)
    def pop(self):
        return self.items.pop()
`,
    calls: [
      ['total([(3, 2), (4, 5)])', '26'],
      ["greet({'name': 'Ada'}) + greet(None)", "'Hello, Ada!Hello!'"],
      ["join('a', 'b')", "'ab'"],
      ['[mean([]), mean([1, 3])]', '[0, 2]'],
      ['[is_adult(18), is_adult(17)]', '[True, False]'],
      ['digits(120)', '3'],
      ['evens([1, 2, 4])', '[2, 4]'],
      ["count_words('aba')", "{'a': 2, 'b': 1}"],
      ['(lambda stack: [stack.push(7), stack.pop()])(Stack())', '[1, 7]'],
    ],
  },
  go: {
    file: 'code.go',
    source: `package code; import ("errors"; "sort"; "strings"); const Rate uint8 = 255

func Total(prices []float64, count float64) float64 {
	sum := 0.0
	for i := 0; i < len(prices); i++ {
		sum += prices[i] * count
	}
	return sum
}

func Shout(a, b string) string {
	upper := strings.ToUpper(b)
	return a + upper
}

func Divide(a, b int) (int, error) {
	if b == 0 {
		return 0, errors.New("division by zero")
	}
	return a / b, nil
}

func First(words []string) string {
	if len(words) == 0 {
		return "none"
	}
	return words[0]
}

func Sorted(numbers []int) []int {
	sort.Ints(numbers)
	return numbers
}

func Digits(n int) (count int) {
	for n > 0 {
		n /= 10
		count++
	}
	return
}

type Box struct{ Width, Area int }
func Square(side int) Box {
	isLarge := side > 100
	if isLarge {
		side = 100
	}
	return Box{Width: side, Area: side * side}
}
`,
    calls: [
      ['Rate', '255'],
      ['Total([]float64{3, 4}, 3)', '21'],
      ['Shout("a", "b")', 'aB'],
      ['must(Divide(6, 3))', '2'],
      ['First(nil) + First([]string{"a"})', 'nonea'],
      ['Sorted([]int{2, 1})', '[1 2]'],
      ['Digits(120)', '3'],
      ['Square(3)', '{3 9}'],
    ],
  },
  rust: {
    file: 'code.rs',
    source: `pub const RATE: u8 = 255;

pub fn total(prices: &[u32], count: u32) -> u32 {
    prices.iter().map(|price| price * count).sum()
}

pub fn gap(a: usize, b: usize) -> usize {
    if a > b { a - b } else { b - a }
}

pub fn greet(name: Option<&str>) -> String {
    match name {
        Some(name) => format!("Hello, {name}!"),
        None => "Hello!".into(),
    }
}

pub fn half(n: f64) -> Result<f64, String> {
    if n < 0.0 {
        return Err(format!("{n} is negative"));
    }
    Ok(n / 2.0)
}

pub fn evens(numbers: &[i32]) -> Vec<i32> {
    let mut found = Vec::new();
    for n in numbers {
        if n % 2 == 0 {
            found.push(*n);
        }
    }
    found
}

pub fn size(n: i32) -> &'static str {
    if n >= 10 { "large" } else { "small" }
}

#[derive(Debug)]
pub struct Counter { pub count: u32 }
impl Counter {
    pub fn add(mut self, step: u32) -> Self {
        self.count += step;
        self
    }
}
`,
    calls: [
      ['RATE', '255'],
      ['total(&[3, 4], 3)', '21'],
      ['(gap(5, 2), gap(2, 5))', '(3, 3)'],
      ['greet(Some("Ada")) + &greet(None)', '"Hello, Ada!Hello!"'],
      ['half(5.0).unwrap()', '2.5'],
      ['evens(&[1, 2, 4])', '[2, 4]'],
      ['(size(10), size(9))', '("large", "small")'],
      ['Counter { count: 1 }.add(2).count', '3'],
    ],
  },
}

/** The sample itself, and then the mutants of each piece, as if only that piece had changed. */
export async function versionsOf({ file, source }) {
  const versions = [{ text: source, piece: -1, after: 'the sample itself' }]
  let first = 1
  for (const [piece, code] of source.split('\n\n').entries()) {
    const lines = code.split('\n').map((_, index) => first + index)
    first += lines.length + 1
    for (const mutant of await mutantsOf(file, source, new Set(lines)))
      versions.push({ ...mutant, piece })
  }
  return versions
}

/** Each outcome is `same`, `differs`, or the error with which the calls ended. */
export function expectGoodMutants({ calls }, versions, outcomes) {
  const results = versions.map((version, index) => ({ ...version, outcome: outcomes[index] }))
  expect(results[0].outcome).toBe('same')
  const crashes = results.filter(({ outcome }) => outcome !== 'same' && outcome !== 'differs')
  expect(crashes.map(({ after, outcome }) => `${after}: ${outcome}`)).toEqual([])
  for (const [piece, [call]] of calls.entries()) {
    const firstTwo = results.filter((result) => result.piece === piece).slice(0, 2)
    const tried = firstTwo.map(({ after }) => after).join('\n')
    expect(
      firstTwo.map(({ outcome }) => outcome),
      `${call}\n${tried}`,
    ).toContain('differs')
  }
}
