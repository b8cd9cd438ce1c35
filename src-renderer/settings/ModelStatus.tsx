import './settings.css'
import { Bot, Quote, Settings2, Share2, Sparkles, TriangleAlert } from 'lucide-react'
import type { ServerStatus } from '../../src-main/contract/status'
import { show } from '../layout'
import { t } from '../preferences'
import { useStatus } from '../state/status'
import { useAgent } from './agent'

const hostOf = ({ address }: ServerStatus) => URL.parse(address)?.host ?? address

/** Which model answers, and where it runs. It is always in view. */
export function ModelStatus() {
  const status = useStatus((state) => state.status)
  const remote = status?.servers
    .filter((server) => server.remote)
    .map(hostOf)
    .join(', ')
  const ownServer = status?.servers.find(({ engine }) => engine === 'openai')
  const local = ownServer ? t('Served by {}', hostOf(ownServer)) : t('Runs on this machine')
  const isServing = useAgent(({ url }) => url !== null)
  const localIcon = status?.models.chat ? Sparkles : Quote
  const Icon = remote ? Share2 : localIcon
  return (
    <button
      type="button"
      className={remote ? 'model-status remote' : 'model-status'}
      title={t('Settings…')}
      onClick={() => show({ settings: 'models' })}
    >
      <Icon />
      <span className="library-entry">
        <span className="truncate library-name">
          {status && (status.models.chat?.split(/[\\/](?=[^\\/]+\.gguf$)/i).at(-1) ?? t('Quoting only'))}
        </span>
        <span className="truncate muted">{remote ? t('Text goes to {}', remote) : local}</span>
      </span>
      {Boolean(status?.beyondEmbedder) && (
        <TriangleAlert
          className="warning"
          role="img"
          aria-hidden={false}
          aria-label={t('The embedder cannot read some of your documents')}
        />
      )}
      {isServing && <Bot role="img" aria-hidden={false} aria-label={t('Other agents can ask')} />}
      <Settings2 />
    </button>
  )
}
