import { type Db, sql } from './connection'

export type SettingKey =
  | 'chatModel'
  | 'embedModel'
  | 'ollamaServer'
  | 'agent'
  | 'citationStyle'
  | 'purgeOwed'
  | 'machineSpeed'
  | `${'promptSpeed' | 'thinksAloud' | 'ggufTraits'}:${string}`

export const getSetting = (db: Db, key: SettingKey) =>
  sql<{ value: string }>(db, 'SELECT value FROM settings WHERE key = ?').get(key)?.value ?? null

export function setSetting(db: Db, key: SettingKey, value: string | null): void {
  if (value === null) sql(db, 'DELETE FROM settings WHERE key = ?').run(key)
  else sql(db, 'INSERT OR REPLACE INTO settings VALUES (?, ?)').run(key, value)
}
