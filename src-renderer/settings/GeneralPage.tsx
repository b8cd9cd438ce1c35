import type { Preferences } from '../../src-main/contract/shell'
import { prefer, t, usePreferences } from '../preferences'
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
  </>
)
