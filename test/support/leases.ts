/** Three short leases. The last has no deposit and no notice period. */
export const LEASES = {
  'ash.md': `# Ash Lease

1. The lease starts on 1 March 2024.

2. The deposit is £1,200.

3. The notice period is two months.

4. The Tenant may keep a pet.

5. The law of Scotland governs this lease.

6. A late fee of £25 applies.
`,
  'birch.md': `# Birch Lease

1. The lease starts on 15 January 2023.

2. The deposit is £900.

3. The notice period is ninety (90) days.

4. The Tenant may not keep a pet.

5. The law of England governs this lease.
`,
  'cedar.md': `# Cedar Lease

1. The lease starts on 4/5/2022.

2. The law of France governs this lease.
`,
}

export const LEASE_COLUMNS = [
  { title: 'Start', type: 'date', question: 'When does the lease start?' },
  { title: 'Deposit', type: 'amount', question: 'What is the deposit?' },
  { title: 'Notice', type: 'duration', question: 'What is the notice period?' },
  { title: 'Pets', type: 'yes_no', question: 'May the Tenant keep a pet?' },
  { title: 'Law', type: 'choice', question: 'Which law governs this lease?', options: ['England', 'Scotland'] },
]
