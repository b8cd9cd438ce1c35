import { Gauge } from 'lucide-react'
import { useState } from 'react'
import type { Engine, InstalledModel, Status } from '../../src-main/contract/status'
import { formatBytes } from '../../src-main/contract/wording'
import { call } from '../core'
import { t } from '../preferences'
import { runJob } from '../state/status'
import { Button } from '../ui/Button'
import { MultilingualPack, RecommendedModel } from './ModelDownload'
import { Job } from './Section'

type Role = InstalledModel['role']
export type Preset = { value: string | null; label: string; help: string }

const WORDS_PER_TOKEN = 0.75

const bare = (name: string | null) => name?.replace(/:latest$/, '') ?? null
const choose = (role: Role, value: string | null) => runJob('choose', () => call('models.choose', { [role]: value }))

function describe({ engine, bytes }: InstalledModel): string {
  const place = { builtin: t('Built in'), ollama: 'Ollama', openai: t('On the server') }[engine]
  return bytes === null ? place : `${place} · ${formatBytes(bytes)}`
}

/** While an OpenAI-compatible server is set, it alone writes the answers. */
function enginesFor(role: Role, { servers }: Status): Engine[] {
  if (role === 'chat' && servers.some(({ engine }) => engine === 'openai')) return ['openai']
  return ['builtin', ...servers.filter(({ reachable }) => reachable).map(({ engine }) => engine)]
}

function Speed({ model: { name, tokensPerSecond } }: { model: InstalledModel }) {
  if (tokensPerSecond)
    return <span className="muted">{t('Reads {} words a second', Math.round(WORDS_PER_TOKEN * tokensPerSecond))}</span>
  return (
    <Job name={`measure ${name}`}>
      <Button
        icon={Gauge}
        onClick={() => runJob(`measure ${name}`, (options) => call('models.measure', { name }, options))}
      >
        {t('Measure speed')}
      </Button>
    </Job>
  )
}

/** The models that can fill one role, and the one that is recommended if it is not among them. */
export function ModelChoice({
  status,
  kind,
  label,
  presets,
}: {
  status: Status
  kind: Role
  label: string
  presets: readonly Preset[]
}) {
  const { value: saved, fromEnvironment } = kind === 'chat' ? status.chatChoice : status.embedChoice
  // The choice shows at once, and goes back if it is refused.
  const [wanted, setWanted] = useState<{ value: string | null } | null>(null)
  const chosen = wanted ? wanted.value : saved
  async function change(value: string | null) {
    const own = { value }
    setWanted(own)
    await choose(kind, value)
    setWanted((latest) => (latest === own ? null : latest))
  }
  const engines = enginesFor(kind, status)
  const canServe = ({ role, engine }: Pick<InstalledModel, 'role' | 'engine'>) =>
    role === kind && engines.includes(engine)
  const installed = status.installed.filter(canServe)
  const isInstalled = (name: string) => installed.some((model) => bare(model.name) === bare(name))
  const missing = status.recommended
    .filter((model) => canServe(model) && !isInstalled(model.name))
    .sort((a, b) => a.engine.localeCompare(b.engine))
  const isUnlisted = saved !== null && !isInstalled(saved) && !presets.some(({ value }) => value === saved)
  const option = (value: string | null, name: string, help: string) => (
    <label className="row unwrapped fill">
      <input
        type="radio"
        name={kind}
        disabled={fromEnvironment}
        checked={bare(chosen) === bare(value)}
        onChange={() => change(value)}
      />
      <span className="fill">
        <strong>{name}</strong>
        <span className="muted">{help}</span>
      </span>
    </label>
  )
  return (
    <fieldset className="options" aria-label={label}>
      {fromEnvironment && (
        <p className="option muted">{t('Set by {}', kind === 'chat' ? 'PINCITE_CHAT_MODEL' : 'PINCITE_EMBED_MODEL')}</p>
      )}
      {presets.map(({ value, label: name, help }) => (
        <div key={name} className="option">
          {option(value, name, help)}
        </div>
      ))}
      {installed.map((model) => (
        <div key={`${model.engine} ${model.name}`} className="option">
          {option(model.name, model.name, describe(model))}
          <Speed model={model} />
        </div>
      ))}
      {isUnlisted && (
        <div className="option">
          {option(saved, saved, status.writer?.engine === 'builtin' ? t('A file of yours') : '')}
        </div>
      )}
      {kind === 'embed' && status.multilingual.missingBytes > 0 && <MultilingualPack status={status} />}
      {missing.map((model) => (
        <RecommendedModel key={model.name} model={model} status={status} />
      ))}
    </fieldset>
  )
}
