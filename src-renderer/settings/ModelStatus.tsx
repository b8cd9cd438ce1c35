import './settings.css'
import { ChevronsUpDown, Download, Quote, Sparkles } from 'lucide-react'
import { Popover } from 'radix-ui'
import type { Status } from '../../src-main/contract/status'
import { Callout } from '../ui/Callout'
import { chooseChatModel, downloadSearchModels, refreshStatus, useStatus } from './store'

function ChatModelChoice({ status: { ollama, chatChoice } }: { status: Status }) {
  const named = chatChoice.value && chatChoice.value !== 'none' ? [chatChoice.value] : []
  const choices = [
    { value: null, label: 'Pick one for me' },
    ...[...new Set([...ollama.chatModels, ...named])].map((name) => ({ value: name, label: name })),
    { value: 'none', label: 'None: quote the best lines' },
  ]
  return (
    <fieldset disabled={chatChoice.fromEnvironment}>
      <legend>Chat model{chatChoice.fromEnvironment && ' (set by PINCITE_CHAT_MODEL)'}</legend>
      {choices.map(({ value, label }) => (
        <label key={label} className="row">
          <input
            type="radio"
            name="chat-model"
            checked={chatChoice.value === value}
            onChange={() => chooseChatModel(value)}
          />
          {label}
        </label>
      ))}
    </fieldset>
  )
}

/** Which model answers, at the foot of the library. It opens the choice of model and what is missing. */
export function ModelStatus() {
  const { status, download } = useStatus()
  if (!status) return null
  const { models, advice, ollama } = status
  return (
    <Popover.Root onOpenChange={(open) => open && refreshStatus()}>
      <Popover.Trigger className="model-status" aria-label="Models">
        {models.chat ? <Sparkles /> : <Quote />}
        <span className="library-entry">
          <span className="truncate library-name">{models.chat ?? 'Quoting only'}</span>
          <span className="truncate muted">Runs on this machine</span>
        </span>
        <ChevronsUpDown />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating model-panel"
          aria-label="Models"
          side="top"
          align="start"
          sideOffset={6}
          collisionPadding={8}
        >
          <ChatModelChoice status={status} />
          <dl className="muted">
            <dt>Ollama</dt>
            <dd>{ollama.reachable ? ollama.host : 'not running'}</dd>
            <dt>Embedder</dt>
            <dd>{models.embed ?? 'none'}</dd>
            <dt>Reranker</dt>
            <dd>{models.rerank ?? 'none'}</dd>
          </dl>
          {advice.map((line) => (
            <Callout key={line}>{line}</Callout>
          ))}
          {download !== null && <progress aria-label="Downloading" value={download} />}
          {status.builtinsMissing && download === null && (
            <button type="button" className="button" onClick={downloadSearchModels}>
              <Download /> Get search models from huggingface.co
            </button>
          )}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
