import { Download, Gauge, Play } from 'lucide-react'
import { useState } from 'react'
import type { InstalledModel, Status } from '../../src-main/contract/status'
import { formatBytes } from '../../src-main/contract/wording'
import { call } from '../core'
import { t } from '../preferences'
import { Button } from '../ui/Button'
import { Job } from './Section'
import { runJob, useStatus } from './store'

type Role = InstalledModel['role']
export type Preset = { value: string | null; label: string; help: string }

const WORDS_PER_TOKEN = 0.75

const bare = (name: string | null) => name?.replace(/:latest$/, '') ?? null
const choose = (role: Role, value: string | null) => runJob('choose', () => call('models.choose', { [role]: value }))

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

function Recommendation({
  model: { name, bytes, role },
  status,
}: {
  model: Status['recommended'][number]
  status: Status
}) {
  const isPaused = useStatus(({ jobs }) => jobs[name] !== undefined)
  async function download() {
    if (!(await runJob(name, (options) => call('models.pull', { name }, options)))) return
    await choose(role, name)
    await runJob(`measure ${name}`, (options) => call('models.measure', { name }, options))
  }
  return (
    <div className="option recommended">
      <span className="fill">
        <strong>{name}</strong>
        <span className="muted">
          {t('Recommended for {} GB of memory', Math.round(status.memoryBytes / 2 ** 30))} · {formatBytes(bytes)}
        </span>
      </span>
      <Job name={name} inBytes>
        <Button
          icon={isPaused ? Play : Download}
          className="primary"
          disabled={!status.ollama.reachable}
          onClick={download}
        >
          {isPaused ? t('Resume') : t('Download')}
        </Button>
      </Job>
    </div>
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
  const installed = status.ollama.installed.filter(({ role }) => role === kind)
  const missing = status.recommended.filter(
    ({ name, role }) => role === kind && !installed.some((model) => bare(model.name) === name),
  )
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
        <div key={model.name} className="option">
          {option(model.name, model.name, formatBytes(model.bytes))}
          <Speed model={model} />
        </div>
      ))}
      {missing.map((model) => (
        <Recommendation key={model.name} model={model} status={status} />
      ))}
    </fieldset>
  )
}
