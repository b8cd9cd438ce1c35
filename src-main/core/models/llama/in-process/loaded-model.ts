import { basename } from 'node:path'
import { type ChatHistoryItem, type ChatWrapper, LlamaChat, type LlamaModel, resolveChatWrapper } from 'node-llama-cpp'
import { PinciteError, textOfError } from '../../../../contract/errors'
import { notice } from '../../../../contract/notice'
import { promptTooLong } from '../../failures'
import type { ChatMessage } from '../../ports'
import type { Tasks } from '../messages'
import { emptyThoughtLeftOut, PROBE } from '../reply-opening'
import { describeGguf } from './describe'
import type { Runtime } from './runtime'

/** The window takes memory, so it grows by this much as prompts need it. */
const WINDOW_STEP_TOKENS = 2560
/** The library keeps a few tokens of the window for itself. */
const SPARE_TOKENS = 8

const NO_THINKING = {
  qwen: { thoughts: 'discourage' },
  gemma4: { reasoning: false },
  harmony: { reasoningEffort: 'low' },
  jinjaTemplate: { additionalRenderParameters: { enable_thinking: false } },
} as const

const historyOf = (messages: readonly ChatMessage[], opening = ''): ChatHistoryItem[] => [
  ...messages.map(
    ({ role, content }): ChatHistoryItem =>
      role === 'assistant' ? { type: 'model', response: [content] } : { type: role, text: content },
  ),
  { type: 'model', response: opening ? [opening] : [] },
]

type Listener = { signal: AbortSignal; onText(text: string): void; onProgress(): void }

/** One model in memory. It keeps one sequence, so that a prompt which starts like the last is read only from where it differs. */
export class LoadedModel {
  readonly #runtime: Runtime
  readonly #model: LlamaModel
  readonly #wrapper: ChatWrapper
  readonly #opening: string
  #chat: LlamaChat | null = null

  private constructor(runtime: Runtime, model: LlamaModel) {
    this.#runtime = runtime
    this.#model = model
    this.#wrapper = resolveChatWrapper(model, { customWrapperSettings: NO_THINKING, warningLogs: false })
    const probe = this.#wrapper.generateContextState({ chatHistory: historyOf([{ role: 'user', content: PROBE }]) })
    this.#opening = emptyThoughtLeftOut(model.fileInfo.metadata.tokenizer.chat_template, probe.contextText.toString())
  }

  static async load(runtime: Runtime, path: string, onProgress: () => void): Promise<LoadedModel> {
    await describeGguf(runtime, path)
    runtime.takeComplaint()
    try {
      // On a processor the weights are rearranged as they load, and a mapped file would then be in memory twice.
      const model = await runtime.llama.loadModel({
        modelPath: path,
        useMmap: runtime.gpu ? 'auto' : false,
        onLoadProgress: onProgress,
      })
      const loaded = new LoadedModel(runtime, model)
      await loaded.#chatWithRoom(Math.min(WINDOW_STEP_TOKENS, model.trainContextSize))
      return loaded
    } catch (error) {
      const reason = runtime.takeComplaint() ?? textOfError(error)
      throw new PinciteError('model_failed', notice('model.notLoaded', { name: basename(path), reason }), {
        cause: error,
      })
    }
  }

  dispose(): Promise<void> {
    return this.#model.dispose()
  }

  async write(
    { messages, maxTokens, contextTokens, schema }: Tasks['write']['input'],
    { signal, onText, onProgress }: Listener,
  ): Promise<Tasks['write']['output']> {
    const history = historyOf(messages, this.#opening)
    const { contextText } = this.#wrapper.generateContextState({ chatHistory: history })
    const promptTokens = contextText.tokenize(this.#model.tokenizer).length
    // The library would make room by erasing text, so neither the prompt nor the answer may reach the window's end.
    const room = Math.min(maxTokens, contextTokens - promptTokens - SPARE_TOKENS)
    if (room < Math.min(maxTokens, contextTokens / 16)) throw promptTooLong()
    const steps = Math.ceil((promptTokens + room + SPARE_TOKENS) / WINDOW_STEP_TOKENS)
    const chat = await this.#chatWithRoom(Math.min(contextTokens, steps * WINDOW_STEP_TOKENS))

    const { tokenMeter } = chat.sequence
    const readBefore = tokenMeter.usedInputTokens
    const started = performance.now()
    const timed = { tokens: 0, seconds: 0 }
    let outputTokens = 0
    const { metadata } = await chat.generateResponse(history, {
      maxTokens: room,
      temperature: 0,
      repeatPenalty: false,
      budgets: { thoughtTokens: 0 },
      contextShift: { size: 1, strategy: () => Promise.reject(promptTooLong()) },
      grammar: schema && (await this.#runtime.llama.createGrammarForJsonSchema(schema as never)),
      signal,
      onResponseChunk({ type, text, tokens }) {
        if (outputTokens === 0)
          Object.assign(timed, {
            tokens: tokenMeter.usedInputTokens - readBefore,
            seconds: (performance.now() - started) / 1000,
          })
        outputTokens += tokens.length
        if (type === undefined) onText(text)
        else onProgress()
      },
    })
    return {
      usage: { promptTokens, outputTokens },
      end: metadata.stopReason === 'maxTokens' ? 'length' : 'done',
      timed,
    }
  }

  async #chatWithRoom(contextSize: number): Promise<LlamaChat> {
    if (this.#chat && this.#chat.context.contextSize >= contextSize) return this.#chat
    await this.#chat?.context.dispose()
    this.#chat = null
    // With the full cache, models that attend through a sliding window can reuse a prefix too.
    const context = await this.#model.createContext({
      contextSize,
      threads: this.#runtime.threads,
      flashAttention: 'auto',
      swaFullCache: true,
    })
    this.#chat = new LlamaChat({ contextSequence: context.getSequence(), chatWrapper: this.#wrapper })
    return this.#chat
  }
}
