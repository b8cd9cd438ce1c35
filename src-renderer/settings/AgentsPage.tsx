import { Copy, Eye, EyeOff, RefreshCw } from 'lucide-react'
import { type ComponentProps, useState } from 'react'
import type { AgentSettings } from '../../src-main/contract/agent'
import { say, t, timeFormat } from '../preferences'
import { collectionsIn, useLibrary } from '../state/library'
import { copy } from '../ui/Alerts'
import { Callout } from '../ui/Callout'
import { IconButton } from '../ui/IconButton'
import { askUser } from '../ui/Questions'
import { useCall } from '../ui/useCall'
import { configureAgent, useAgent } from './agent'
import { Section } from './Section'

const STATES: Record<string, string> = {
  submitted: 'Waiting',
  working: 'Working',
  completed: 'Answered',
  canceled: 'Cancelled',
}

async function replaceToken(): Promise<void> {
  const text = t('Agents that have the present token are shut out.')
  if (await askUser({ title: t('Make a new token?'), text, action: t('Make a new token') }))
    configureAgent({ newToken: true })
}

/** A change restarts the server, so it is taken only when the user leaves the field or presses Enter. */
function SettledField({
  value,
  onSettle,
  ...props
}: ComponentProps<'input'> & { value: string; onSettle(text: string): void }) {
  return (
    <input
      key={value}
      className="field"
      defaultValue={value}
      onBlur={({ target }) => target.value !== value && (target.reportValidity() ? onSettle(target.value) : undefined)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      {...props}
    />
  )
}

function Server({ enabled, port, token }: AgentSettings) {
  const { url, error } = useAgent()
  const [isShown, setShown] = useState(false)
  return (
    <Section
      title={t('Serve other agents')}
      help={t(
        'A program on this machine that has the token can send files and questions over A2A while Pincite is open.',
      )}
    >
      <div className="options">
        <div className="option">
          <label className="row fill">
            <input
              type="checkbox"
              checked={enabled}
              onChange={({ target }) => configureAgent({ enabled: target.checked })}
            />
            {t('Answer other agents')}
          </label>
          <label className="row muted port" htmlFor="agent-port">
            {t('Port')}
            <SettledField
              id="agent-port"
              type="number"
              required
              min={0}
              max={65535}
              value={String(port)}
              onSettle={(text) => configureAgent({ port: Number(text) })}
            />
          </label>
        </div>
        {url && (
          <>
            <div className="option">
              <span className="fill">
                <span className="muted">{t('Address')}</span>
                <code>{url}</code>
              </span>
              <IconButton icon={Copy} label={t('Copy the address')} onClick={() => copy(url)} />
            </div>
            <div className="option">
              <span className="fill">
                <span className="muted">{t('Bearer token')}</span>
                <code>{isShown ? token : '•'.repeat(token.length)}</code>
              </span>
              <IconButton
                icon={isShown ? EyeOff : Eye}
                label={t(isShown ? 'Hide the token' : 'Show the token')}
                onClick={() => setShown(!isShown)}
              />
              <IconButton icon={RefreshCw} label={t('Make a new token')} onClick={replaceToken} />
              <IconButton icon={Copy} label={t('Copy the token')} onClick={() => copy(token)} />
            </div>
          </>
        )}
      </div>
      {error && <Callout kind="error">{say(error)}</Callout>}
    </Section>
  )
}

function Collections({ collections }: AgentSettings) {
  const documents = useLibrary((library) => library.documents)
  const names = [...new Set([...collectionsIn(documents), ...collections])]
  const share = (name: string, isShared: boolean) =>
    configureAgent({ collections: isShared ? [...collections, name] : collections.filter((other) => other !== name) })
  return (
    <Section
      title={t('Shared collections')}
      help={t('Agents can search only the files that they send, and the collections ticked here.')}
    >
      <fieldset className="options" aria-label={t('Shared collections')}>
        {names.map((name) => (
          <label key={name} className="option">
            <input
              type="checkbox"
              checked={collections.includes(name)}
              onChange={({ target }) => share(name, target.checked)}
            />{' '}
            {name}
          </label>
        ))}
        {names.length === 0 && <p className="option muted">{t('The library has no collections yet.')}</p>}
      </fieldset>
    </Section>
  )
}

function RecentTasks() {
  const tasks =
    useCall(
      'agent.tasks',
      {},
      useAgent(({ latestTask }) => latestTask),
    ) ?? []
  const time = timeFormat()
  return (
    <Section title={t('Recent tasks')}>
      <ul className="options" aria-label={t('Recent tasks')}>
        {tasks.map(({ id, question, state, dialect, updatedAt }) => (
          <li key={id} className="option">
            <span className="fill">
              <strong className="truncate">{question || t('Files only')}</strong>
              <span className="muted">
                {time.format(updatedAt)} · A2A {dialect}
              </span>
            </span>
            <span className="chip">{t(STATES[state] ?? 'Failed')}</span>
          </li>
        ))}
        {tasks.length === 0 && <li className="option muted">{t('No agent has asked anything yet.')}</li>}
      </ul>
    </Section>
  )
}

export function AgentsPage() {
  const settings = useAgent((agent) => agent.settings)
  if (!settings) return null
  return (
    <>
      <Server {...settings} />
      <Collections {...settings} />
      <Section
        title={t('Hosts for push notifications')}
        help={t('Agents can have answers posted to this machine, and to the hosts listed here.')}
      >
        <SettledField
          aria-label={t('Hosts for push notifications')}
          placeholder="hooks.example.org"
          value={settings.webhookHosts.join(', ')}
          onSettle={(text) => configureAgent({ webhookHosts: text.split(/[\s,，]+/).filter(Boolean) })}
        />
      </Section>
      <RecentTasks />
    </>
  )
}
