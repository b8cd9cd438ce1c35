import type { Problem } from '../../../contract/errors'
import type { EngineReply } from '../chat-model'
import type { ChatMessage, ChatTraits } from '../ports'

// What the core and the engine's process say to each other.

export type GgufTraits = Pick<ChatTraits, 'parameters' | 'contextTokens' | 'languages'>
/** `speed` is billions of parameters times tokens of prompt a second. */
export type MachineSpeed = { speed: number; gpu: string | null }

export type Tasks = {
  describe: { input: { path: string }; output: GgufTraits }
  load: { input: { path: string }; output: null }
  write: {
    input: { path: string; contextTokens: number; messages: ChatMessage[]; maxTokens: number; schema?: object }
    output: Omit<EngineReply, 'text'>
  }
  time: { input: Record<string, never>; output: MachineSpeed }
}
export type TaskName = keyof Tasks

export type ToEngine = { [T in TaskName]: { task: T; input: Tasks[T]['input'] } }[TaskName] | { task: 'stop' }
export type FromEngine =
  | { type: 'text'; text: string }
  /** It is getting on, with nothing to show. */
  | { type: 'progress' }
  | { type: 'usingGpu' }
  | { type: 'output'; output: unknown }
  | { type: 'error'; error: Problem; trace: string }
