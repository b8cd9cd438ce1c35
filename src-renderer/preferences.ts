import { create } from 'zustand'
import type { Notice } from '../src-main/contract/notice'
import { Preferences } from '../src-main/contract/shell'
import { type Locale, translate } from '../src-main/contract/translate'
import { formatNotice } from '../src-main/contract/words'
import { shell } from './core'

const SAVE_DELAY_MS = 300

export const usePreferences = create<Preferences & { systemLanguage: Locale }>(() => ({
  ...Preferences.parse({}),
  systemLanguage: 'en',
}))

export const localeOf = ({ language, systemLanguage } = usePreferences.getState()) => language ?? systemLanguage

/** A phrase in the user's language. The whole window is drawn anew when that changes. */
export const t = (phrase: string, ...values: unknown[]) => translate(localeOf(), phrase, ...values)
/** A notice from the core, in the user's language. */
export const say = (said: Notice) => formatNotice(localeOf(), said)

export const timeFormat = () => new Intl.DateTimeFormat(localeOf(), { dateStyle: 'medium', timeStyle: 'short' })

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
