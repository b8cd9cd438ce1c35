import type { GetTaskPushNotificationConfigRequest, SendMessageRequest } from '@a2a-js/sdk'
import { UnsupportedOperationError } from '@a2a-js/sdk/errors'
import { DefaultRequestHandler, type ServerCallContext } from '@a2a-js/sdk/server'
import { type Inquiry, inquiryOf, withoutFiles } from './message'
import { isRunning } from './status'
import { dialectOf } from './task-store'
import { FIRST_WEBHOOK } from './webhooks'

const INQUIRY = 'inquiry'

export const inquiryIn = ({ state }: ServerCallContext) => state.get(INQUIRY) as Inquiry

/** The SDK's handler, which checks little, with each message checked before it becomes a task. */
export class RequestHandler extends DefaultRequestHandler {
  override async sendMessage(request: SendMessageRequest, context: ServerCallContext) {
    return super.sendMessage(await this.#admit(request, context), context)
  }

  override async *sendMessageStream(request: SendMessageRequest, context: ServerCallContext) {
    yield* super.sendMessageStream(await this.#admit(request, context), context)
  }

  override getTaskPushNotificationConfig(request: GetTaskPushNotificationConfigRequest, context: ServerCallContext) {
    return super.getTaskPushNotificationConfig({ ...request, id: request.id || FIRST_WEBHOOK }, context)
  }

  async #admit(request: SendMessageRequest, context: ServerCallContext): Promise<SendMessageRequest> {
    context.state.set(INQUIRY, inquiryOf(request, dialectOf(context)))
    const { message } = request
    if (message?.taskId) {
      const { status } = await this.getTask({ id: message.taskId, tenant: '' }, context)
      if (isRunning(status?.state))
        throw new UnsupportedOperationError(
          'The task is still running. Send a follow-up with its contextId and no taskId.',
        )
    }
    return { ...request, message: message && withoutFiles(message) }
  }
}
