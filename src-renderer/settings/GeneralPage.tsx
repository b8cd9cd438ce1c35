import { FolderOpen } from 'lucide-react'
import type { Preferences } from '../../src-main/contract/shell'
import { shell } from '../core'
import { prefer, t, usePreferences } from '../preferences'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { CitationStyleChoice } from './CitationStyleChoice'
import { Section } from './Section'

function Choice<Key extends 'language' | 'theme'>({
  name,
  title,
  options,
}: {
  name: Key
  title: string
  options: [Preferences[Key], string][]
}) {
  const chosen = usePreferences((preferences) => preferences[name])
  return (
    <Section title={title}>
      <fieldset className="options" aria-label={title}>
        {options.map(([value, label]) => (
          <label key={label} className="option">
            <input type="radio" name={name} checked={chosen === value} onChange={() => prefer({ [name]: value })} />{' '}
            {label}
          </label>
        ))}
      </fieldset>
    </Section>
  )
}

export const GeneralPage = () => (
  <>
    <Choice
      name="language"
      title={t('Language')}
      options={[
        [null, t('As the system')],
        ['en', 'English'],
        ['zh', '简体中文'],
      ]}
    />
    <Choice
      name="theme"
      title={t('Appearance')}
      options={[
        ['system', t('As the system')],
        ['light', t('Light')],
        ['dark', t('Dark')],
      ]}
    />
    <CitationStyleChoice />
    <Section
      title={t('Log')}
      help={t('A short record of crashes and errors, for a bug report. It holds no text or name of any document.')}
    >
      <div className="row">
        <Button icon={FolderOpen} onClick={() => shell({ action: 'revealLog' }).catch(report)}>
          {t('Show the log')}
        </Button>
      </div>
    </Section>
  </>
)
