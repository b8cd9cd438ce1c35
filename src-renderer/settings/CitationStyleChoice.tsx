import { useState } from 'react'
import type { CitationStyle } from '../../src-main/contract/reference'
import { call } from '../core'
import { t } from '../preferences'
import { report } from '../ui/Alerts'
import { useCall } from '../ui/useCall'
import { Section } from './Section'

const STYLES: Record<CitationStyle, { name: string; example: string }> = {
  plain: { name: 'File and page', example: 'lease.pdf, p. 4, §4.2' },
  apa: { name: 'Author and year (APA)', example: '(… & …, 2021, p. 4)' },
  harvard: { name: 'Author and year (Harvard)', example: '(… and …, 2021, p. 4)' },
  legal: { name: 'Legal pin cite', example: '…, § 4.2, at 4 (2021)' },
}

export function CitationStyleChoice() {
  const [style, setStyle] = useState<CitationStyle>()
  const saved = useCall('references.style', {})
  function choose(chosen: CitationStyle): void {
    setStyle(chosen)
    call('references.style', { style: chosen }).catch(report)
  }
  return (
    <Section title={t('Citation style')} help={t('For copies and exports. All but the first add a bibliography.')}>
      <fieldset className="options" aria-label={t('Citation style')}>
        {Object.entries(STYLES).map(([id, { name, example }]) => (
          <label key={id} className="option">
            <input
              type="radio"
              name="style"
              checked={(style ?? saved) === id}
              onChange={() => choose(id as CitationStyle)}
            />
            <span className="fill">{t(name)}</span>
            <span className="muted">{example}</span>
          </label>
        ))}
      </fieldset>
      <p className="muted">citeproc-js implements the Citation Style Language. © Frank Bennett, citationstyles.org</p>
    </Section>
  )
}
