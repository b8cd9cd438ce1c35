// Contracts that say the same things in different words, and share words where they say different things.

const PERIODS = ['thirty days', '60 days', 'three months', '14 days', 'ninety (90) days', 'six weeks', '45 days']
const ENDING = [
  (period) => `Either party may terminate this Agreement by giving ${period} written notice.`,
  (period) => `This contract can be cancelled by either side on ${period} notice in writing.`,
  (period) =>
    `The Client may end the engagement at any time, provided that it tells the Provider at least ${period} beforehand.`,
  (period) => `Termination for convenience requires prior notification of not less than ${period}.`,
  (period) => `A party wishing to withdraw from this Agreement must notify the other ${period} in advance.`,
  (period) =>
    `Upon ${period} advance notice, the Customer is entitled to bring this arrangement to an end without cause.`,
  (period) => `The notice period for ending the contract is ${period}.`,
  (period) => `Nothing prevents either party from terminating early, so long as ${period} warning is given.`,
]
const ENDING_TITLES = ['Termination', 'Duration', 'Leaving', 'Other terms', 'Cancellation']
const COMMON = [
  [
    'Services',
    [
      'The Provider will clean the premises each weekday.',
      'The Provider shall maintain the software described in the order.',
      'The Provider supplies meals for the staff canteen.',
    ],
  ],
  [
    'Payment',
    [
      'Invoices are payable within 21 days.',
      'The Client shall pay within ten days of receiving a bill.',
      'Fees fall due 28 days after the end of each month.',
    ],
  ],
  [
    'Notices',
    [
      'Any notice under this Agreement must be in writing.',
      'Notices are sent to the addresses on the first page.',
      'A notice sent by post is treated as received after two days.',
    ],
  ],
  [
    'Confidentiality',
    [
      'Each party keeps the information of the other secret.',
      'The duty of confidence survives the expiry of this Agreement.',
    ],
  ],
  ['Prices', ['The Provider may change its prices once a year.', 'Prices are fixed for the first twelve months.']],
  ['Law', ['This Agreement is governed by Irish law.', 'The courts of Ontario decide any dispute.']],
]

/** Thirty contracts. Every sixth has no clause on ending it, and its `clause` is null. */
export const CONTRACTS = Array.from({ length: 30 }, (_, i) => {
  const clause = i % 6 === 5 ? null : ENDING[i % ENDING.length](PERIODS[i % PERIODS.length])
  const sections = COMMON.map(([title, wordings], j) => [title, wordings[(i + j * (i >> 2)) % wordings.length]])
  if (clause) sections.splice(1 + (i % 5), 0, [ENDING_TITLES[i % ENDING_TITLES.length], clause])
  const body = sections.map(([title, text], n) => `## ${n + 1}. ${title}\n\n${text}`).join('\n\n')
  return {
    name: `contract-${String(i + 1).padStart(2, '0')}.md`,
    text: `# Service contract ${i + 1}\n\n${body}`,
    clause,
  }
})
