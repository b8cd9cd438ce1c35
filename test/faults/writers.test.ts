import { expect, test } from 'vitest'
import { startAgent } from '../support/agent'
import { pincite } from '../support/command'
import { writerFrom } from '../support/prose'
import { createWorkspace } from '../support/workspace'
import { expectSound, inspect } from './inspect'

const ROUNDS = process.env.FAULT_KILLS ? 30 : 3

const noteOn = (name, seed) => `The code of ${name} is ${seed}.\n\n${writerFrom(seed).paragraphs(20).join('\n\n')}`

test('several commands can make a new library at once', async ({ onTestFinished }) => {
  const { env, file, home, dispose } = await createWorkspace()
  onTestFinished(dispose)
  const runs = await Promise.all([1, 2, 3, 4].map((n) => pincite(['add', file(`${n}.txt`, noteOn('it', n))], env)))
  expect(runs.map(({ status, stderr }) => [status, stderr])).toEqual(runs.map(() => [0, '']))
  expect(inspect(home, (all) => all('SELECT name FROM documents'))).toHaveLength(4)
})

test('the core that the window uses, commands and an agent write at once, and nothing is lost', async () => {
  const agent = await startAgent()
  const { env, file, home, add, ask, call } = agent
  const rounds = Array.from({ length: ROUNDS }, (_, i) => i)
  const inTurn = async (work) => {
    for (const round of rounds) await work(round)
  }
  const command = async (...args) =>
    expect(await pincite(args, env)).toMatchObject({ status: 0, stdout: expect.any(String) })
  let isOver = false
  const others = Promise.all([
    inTurn(async (n) => {
      await command('add', file(`cli${n}.txt`, noteOn('cli', 1000 + n)), '--collection', 'cli')
      await command('ask', '--chat', 'cli', '--doc', `cli${n}.txt`, 'What is the code of cli?')
    }),
    inTurn(async (n) => {
      await command('add', file(`brief${n}.txt`, noteOn('brief', 2000 + n)))
      await command('remove', '--purge', `brief${n}.txt`)
    }),
  ]).finally(() => {
    isOver = true
  })
  let [own, tasks] = [0, 0]
  async function fromWindow() {
    for (; !isOver; own++) {
      const [{ docId }] = await add(file(`own${own}.txt`, noteOn('own', 3000 + own)))
      expect((await ask('What is the code of own?', { chat: 'own', docs: [docId] })).answer).toContain(
        String(3000 + own),
      )
    }
  }
  async function fromAgent() {
    for (; !isOver; tasks++) {
      const files = { 'sent.txt': noteOn('sent', 9000 + tasks) }
      expect(JSON.stringify(await agent.client('1.0').send('What is the code of sent?', { files }))).toContain(
        `The code of sent is ${9000 + tasks}`,
      )
    }
  }
  await Promise.all([others, fromWindow(), fromAgent()])
  expect(await call('library.list')).toHaveLength(ROUNDS + own)
  const answers = async (id) => (await call('chats.get', { id })).turns.filter(({ answer }) => answer).length
  expect([await answers('cli'), await answers('own')]).toEqual([ROUNDS, own])
  expect(inspect(home, (all) => all('SELECT id FROM agent_tasks'))).toHaveLength(tasks)
  expectSound(home)
}, 600_000)
