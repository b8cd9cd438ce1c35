import { create } from 'zustand'
import { Preferences } from '../src-main/contract/shell'
import { type Language, translate, translateMessage } from '../src-main/contract/translate'
import { shell } from './core'

const SAVE_DELAY_MS = 300

export const usePreferences = create<Preferences & { systemLanguage: Language }>(() => ({
  ...Preferences.parse({}),
  systemLanguage: 'en',
}))

export const languageOf = ({ language, systemLanguage } = usePreferences.getState()) => language ?? systemLanguage

/** A phrase in the user's language. The whole window is drawn anew when that changes. */
export const t = (phrase: string, ...values: unknown[]) => translate(languageOf(), phrase, ...values)
/** A message from the core, in the user's language. */
export const say = (message: string) => translateMessage(languageOf(), message)

export const timeFormat = () => new Intl.DateTimeFormat(languageOf(), { dateStyle: 'medium', timeStyle: 'short' })

let saving: number | undefined
const save = () => void shell({ action: 'prefer', preferences: usePreferences.getState() })

export function prefer(change: Partial<Preferences>): void {
  usePreferences.setState(change)
  clearTimeout(saving)
  saving = window.setTimeout(save, SAVE_DELAY_MS)
}

export async function loadPreferences(): Promise<void> {
  const { preferences, systemLanguage } = await shell({ action: 'start' })
  usePreferences.setState({ ...preferences, systemLanguage })
  window.addEventListener('beforeunload', save)
}
