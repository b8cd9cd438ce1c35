export const CHANNELS = {
  toCore: 'to-core',
  fromCore: 'from-core',
  admit: 'admit',
  pick: 'pick',
  saveCsv: 'save-csv',
} as const
