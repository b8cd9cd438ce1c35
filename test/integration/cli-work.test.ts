import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { pincite } from '../support/command'
import { startCore } from '../support/core'
import { LEASES } from '../support/leases'
import { BIBTEX, PAPERS } from '../support/papers'
import { SAMPLE_PDF } from '../support/workspace'

async function terminal(files) {
  const core = await startCore()
  await core.addFiles(files)
  const attempt = (...args) => pincite(args, core.env, { cwd: core.folder })
  async function run(...args) {
    const result = await attempt(...args)
    expect(result.status, result.stderr).toBe(0)
    return result
  }
  return { ...core, run, attempt, written: (name) => readFileSync(join(core.folder, name), 'utf8') }
}

test('a typed table is made, corrected, grown, exported and shared as a template', async () => {
  const { run, attempt, written } = await terminal(LEASES)
  const made = await run(
    'table',
    '--name',
    'Leases',
    '--column',
    'amount:What is the deposit?',
    '--doc',
    'ash.md',
    '--json',
  )
  expect(made.json()).toMatchObject([
    { doc: 'ash.md', cells: [{ status: 'answered' }], values: [{ value: { number: 1200 } }] },
  ])
  const corrected = await run(
    'tables',
    'cell',
    'leases',
    'ash.md',
    '1',
    '--value',
    '£25',
    '--text',
    'late fee',
    '--reviewed',
  )
  expect(corrected.stdout).toMatch(/25 GBP \(Written by a person\. Reviewed\).*A late fee/s)
  await run('tables', 'add', 'Leases', '--doc', 'birch.md', '--column', 'choice(England|Scotland):Which law governs?')
  await run('tables', 'export', 'Leases', 'out.csv')
  expect(written('out.csv')).toMatch(
    /"ash.md","25 GBP\nWritten by a person\nReviewed".*"Scotland".*"birch.md","900 GBP"/s,
  )
  expect((await attempt('tables', 'export', 'Leases', 'out.csv')).status).toBe(2)

  await run('templates', 'save', 'Leases', 'Mine')
  await run('templates', 'export', 'Mine', 'mine.json')
  const again = await run('table', '--template', 'mine.json', '--doc', 'birch.md', '--xlsx', 'out.xlsx')
  expect(again.stdout).toMatch(/900 GBP.*England/s)
  expect(written('out.xlsx')).toMatch(/^PK/)
  for (const wrong of [[], ['--column', 'colour:Which?']]) expect((await attempt('table', ...wrong)).status).toBe(2)
})

test('notes and references work together', async () => {
  const { run, file, written, add } = await terminal(PAPERS)
  expect((await run('references', 'import', file('zotero.bib', BIBTEX))).stdout).toContain('3 documents matched')
  await run('references', 'set', 'scan02.md', '--year', '2018')
  await run('references', 'style', 'apa')
  await run('notes', 'highlight', 'scan02.md', 'rests for a year', '--note', 'Too long?')
  await run('notes', 'export', 'notes.md')
  expect(written('notes.md')).toMatch(
    /“rests for a year” \(Müller, 2018\)\n\nMy note: Too long\?\n\n## References\n\nMüller, J\. \(2018\)/,
  )
  expect((await run('references', 'cite', 'ducks.md', '1', '--style', 'legal')).stdout).toContain(
    'Pond Trust, Waterfowl',
  )

  await add(SAMPLE_PDF)
  await run('notes', 'highlight', 'supply-agreement.pdf', 'Late payments', '--colour', 'pink')
  await run('notes', 'pdf', 'supply-agreement.pdf', 'marked.pdf')
  expect(written('marked.pdf')).toContain('/Subtype /Highlight')
  expect((await run('notes', 'list', '--search', 'late', '--json')).json()).toMatchObject([
    { colour: 'pink', highlight: { page: 1 } },
  ])
})
