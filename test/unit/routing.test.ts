import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { intentOf, partsOfQuestion } from '../../src-main/core/chat/intent'
import { intoParts, tokensOf } from '../../src-main/core/chat/parts'
import { asNewTopic, isElliptical, subjectOf } from '../../src-main/core/search/follow-up'

test.each([
  ['Hello there!', 'conversation'],
  ['谢谢', 'conversation'],
  ['What did I just ask?', 'conversation'],
  ['Hello, what is the rent?', 'lookup'],
  ['What is the list price?', 'lookup'],
  ['Who wrote the executive summary?', 'lookup'],
  ['What is this paper about?', 'summary'],
  ['请总结这份合同', 'summary'],
  ['List all the deadlines.', 'list'],
  ['列出所有违约责任', 'list'],
  ['How do the two leases differ on notice?', 'comparison'],
  ['Is there a summary judgment clause?', 'lookup'],
  ['Does it include an overview of fees?', 'lookup'],
  ['What did we say about the fee?', 'lookup'],
  ['Which law governs the lease?', 'lookup'],
  ['Which contracts have no cap?', 'each'],
  ['Which documents must be delivered at closing?', 'lookup'],
  ['Must the recipient return all documents?', 'lookup'],
  ['Do we have to hand over any files?', 'lookup'],
  ['Is the supplier required to keep all the reports?', 'lookup'],
  ['Can the auditor copy any confidential documents?', 'lookup'],
  ['Which documents does the buyer have to deliver?', 'lookup'],
  ['How many reports is the agent obliged to send?', 'lookup'],
  ['乙方需要提交哪些文件？', 'lookup'],
  ['哪些文件是必需的', 'lookup'],
  ['Can we terminate any of the contracts early?', 'each'],
  ['Can you check all documents for a cap?', 'each'],
  ['I need to check all files for a cap', 'each'],
  ['What must the tenant pay under each document?', 'each'],
  ['What can each report tell us of risk?', 'each'],
  ['Which documents does Acme appear in?', 'each'],
  ['我需要知道哪些文件提到了违约金', 'each'],
  ['Which report won the prize?', 'lookup'],
  ['Do any of the leases allow pets?', 'each'],
  ['What is known of sleep, citing all three papers?', 'each'],
])('"%s" is a %s', (message, intent) => {
  expect(intentOf(message, ['lease']).task).toBe(intent)
})

test.each([
  ['Summarise the termination clause', 'termination', false],
  ['Can you give me a short summary of the warranties?', 'warranties', false],
  ['Summarise this study in three bullet points', '', false],
  ['What did we say about the fee?', 'the fee?', false],
  ['Which contracts have no cap?', 'cap', true],
  ['Which of the leases do not mention parking?', 'parking', true],
  ['Which contracts allow termination without cause?', 'allow termination without cause', false],
  ['哪些合同没有约定违约金？', '违约金', true],
])('the topic of "%s" is "%s"', (message, topic, wantsAbsent) => {
  expect(intentOf(message, ['lease'])).toMatchObject({ topic, wantsAbsent })
})

test.each([
  ['What is the rent, and when is it due?', ['What is the rent?', 'when is it due?']],
  ['Who signs? Where is the flat?', ['Who signs?', 'Where is the flat?']],
  ['押金是多少，什么时候退还？', ['押金是多少?', '什么时候退还？']],
  ['What are the terms and conditions?', ['What are the terms and conditions?']],
  ['When and where is it signed?', ['When and where is it signed?']],
  ['What was revenue? Round to millions.', ['What was revenue? Round to millions.']],
])('"%s" asks %j', (message, parts) => {
  expect(partsOfQuestion(message)).toEqual(parts)
})

test.each([
  ['And in 2020?', true],
  ['How long is it?', true],
  ['What about Globex?', true],
  ['Can it be assigned?', false],
  ['And disputes?', false],
])('"%s" has no topic of its own: %s', (question, expected) => {
  expect(isElliptical(question)).toBe(expected)
})

const chat = (...questions) =>
  questions.flatMap((content) => [
    { role: 'user', content },
    { role: 'assistant', content: '…' },
  ])

test.each([
  ['When is it returned?', ['What is the deposit?'], 'What is the deposit?'],
  [
    'And the second year?',
    ['Who is the agent?', 'What is the monthly rent?', 'Can it rise?'],
    'What is the monthly rent? Can it rise?',
  ],
  ['那押金呢？', ['租金什么时候支付？'], '租金什么时候支付？'],
  ['Which law governs the lease?', ['What is the deposit?'], ''],
  ['When does Acme publish its accounts?', ['What is the deposit?'], ''],
])('"%s" after %j carries "%s"', (question, earlier, subject) => {
  expect(subjectOf(question, chat(...earlier))).toBe(subject)
})

test.each([
  ['And disputes?', 'What interest is charged?', 'disputes'],
  ['What about net income?', 'What was the revenue of Acme in 2019?', 'Acme 2019 net income'],
  ['那争议呢？', '租金什么时候支付？', '争议'],
  ['And Globex?', 'What was the revenue of Acme?', null],
  ['And in 2020?', 'What was the revenue in 2019?', null],
  ['And its term?', 'What is the lease for?', null],
  ['And disputes?', '', null],
])('"%s" after "%s" may be a new topic: %s', (question, subject, topic) => {
  expect(asNewTopic(question, subject)).toBe(topic)
})

test('parts hold every line once, in order, and each fits', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.record({ text: fc.string({ maxLength: 400, size: 'max' }) })),
      fc.integer({ min: 50, max: 900 }),
      (lines, room) => {
        const parts = intoParts(lines, room)
        expect(parts.flat()).toEqual(lines)
        for (const part of parts) expect(part.length === 1 || tokensOf(part) <= room).toBe(true)
      },
    ),
  )
})
