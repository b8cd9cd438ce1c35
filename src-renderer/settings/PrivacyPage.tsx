import type { Connection } from '../../src-main/contract/status'
import { counted, PURPOSES } from '../../src-main/contract/wording'
import { say, t, timeFormat } from '../preferences'
import { useCall } from '../ui/useCall'
import { Section } from './Section'

function Connections({ title, help, rows }: { title: string; help: string; rows: Connection[] }) {
  const time = timeFormat()
  return (
    <Section title={title} help={help}>
      <ul className="options" aria-label={title}>
        {rows.map(({ address, purpose, requests, firstAt, lastAt }) => (
          <li key={`${address} ${purpose}`} className="option">
            <span className="fill">
              <strong className="truncate">{address}</strong>
              <span className="muted">
                {t(PURPOSES[purpose])} · {time.formatRange(Math.min(firstAt, lastAt), lastAt)}
              </span>
            </span>
            <span className="chip">{say(counted(requests, 'request'))}</span>
          </li>
        ))}
        {rows.length === 0 && <li className="option muted">{t('None so far.')}</li>}
      </ul>
    </Section>
  )
}

export function PrivacyPage() {
  const connections = useCall('connections.list', {})
  if (!connections) return null
  return (
    <>
      <Connections
        title={t('Connections to other machines')}
        help={t('Pincite makes one only when you ask for it. It has no analytics, crash reports or update checks.')}
        rows={connections.filter(({ local }) => !local)}
      />
      <Connections
        title={t('Connections within this machine')}
        help={t('These go to other programs of yours. When Ollama downloads a model, it makes that connection itself.')}
        rows={connections.filter(({ local }) => local)}
      />
    </>
  )
}
