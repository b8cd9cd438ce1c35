import { RotateCw } from 'lucide-react'
import { useState } from 'react'
import type { Request } from '../../src-main/contract/methods'
import type { ServerStatus } from '../../src-main/contract/status'
import { call } from '../core'
import { t } from '../preferences'
import { refreshStatus, runJob } from '../state/status'
import { Button } from '../ui/Button'
import { Callout } from '../ui/Callout'
import { askUser } from '../ui/Questions'
import { Section } from './Section'

const setServer = (server: Request<'models.setServer'>) => runJob('server', () => call('models.setServer', server))

async function chooseOllama(): Promise<void> {
  const reply = await askUser({
    title: t('Use Ollama on another machine?'),
    field: { label: t('Address, such as 192.168.1.20:11434') },
    action: t('Continue'),
  })
  if (reply) await setServer({ engine: 'ollama', address: reply.value })
}

function Standing({ address, reachable, remote }: ServerStatus) {
  return (
    <>
      {remote && <Callout kind="warning">{t('Text goes to {}', address)}</Callout>}
      <p className="muted">{reachable ? t('Running at {}', address) : t('Not found at {}', address)}</p>
    </>
  )
}

const LookAgain = () => (
  <Button icon={RotateCw} onClick={refreshStatus}>
    {t('Look again')}
  </Button>
)

export function OllamaSection({ server }: { server: ServerStatus }) {
  return (
    <Section title="Ollama" help={t('Optional. While it runs, its models can be chosen above.')}>
      <Standing {...server} />
      <div className="row">
        {!server.reachable && <LookAgain />}
        <Button onClick={server.remote ? () => setServer({ engine: 'ollama', address: null }) : chooseOllama}>
          {server.remote ? t('Use this machine') : t('Use another machine…')}
        </Button>
      </div>
    </Section>
  )
}

function ConnectForm() {
  const [address, setAddress] = useState('')
  const [key, setKey] = useState('')
  return (
    <form
      className="row unwrapped"
      action={async () => void (await setServer({ engine: 'openai', address, key: key || undefined }))}
    >
      <input
        className="field fill"
        aria-label={t('Address')}
        placeholder="http://127.0.0.1:1234/v1"
        required
        value={address}
        onChange={(event) => setAddress(event.target.value)}
      />
      <input
        className="field"
        type="password"
        aria-label={t('Key, if it needs one')}
        placeholder={t('Key, if it needs one')}
        value={key}
        onChange={(event) => setKey(event.target.value)}
      />
      <button type="submit" className="button">
        {t('Connect')}
      </button>
    </form>
  )
}

export function OpenaiSection({ server }: { server: ServerStatus | undefined }) {
  return (
    <Section
      title={t('OpenAI-compatible server')}
      help={t(
        'Such as llama-server, LM Studio, Jan or vLLM. It decides where your text goes, even when it runs on this machine.',
      )}
    >
      {server ? (
        <>
          <Standing {...server} />
          <div className="row">
            {!server.reachable && <LookAgain />}
            <Button onClick={() => setServer({ engine: 'openai', address: null })}>{t('Disconnect')}</Button>
          </div>
        </>
      ) : (
        <ConnectForm />
      )}
    </Section>
  )
}
