import { _electron, test as base } from '@playwright/test'
import { provisioned } from './provision/cache.mjs'
import { createWorkspace, ROOT } from './workspace.ts'

const isFlag = (argument) => argument.startsWith('-')

/** The real app, with the steps that a user takes in it. */
export async function launchApp(env, args = []) {
  const app = await _electron.launch({
    executablePath: provisioned().electron,
    args: [...args.filter(isFlag), ROOT, ...args.filter((argument) => !isFlag(argument))],
    env,
  })
  const page = await app.firstWindow()
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => /error|warning/.test(message.type()) && errors.push(message.text()))
  const message = page.locator('#message')
  await message.waitFor()
  return {
    app,
    page,
    errors,
    message,
    lastTurn: page.locator('.turn').last(),
    /** Drops files as the system does, so that they carry their real paths. */
    async drop(files, target = page.getByRole('main')) {
      const { x, y, width, height } = await target.boundingBox()
      const session = await page.context().newCDPSession(page)
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await session.send('Input.dispatchDragEvent', {
          type,
          x: x + width / 2,
          y: y + height / 2,
          data: { items: [], files, dragOperationsMask: 1 },
        })
      }
    },
    /** Answers the system's file dialogs with these paths. */
    choose: (...filePaths) =>
      app.evaluate(({ dialog }, filePaths) => {
        Object.assign(dialog, {
          showOpenDialog: async () => ({ filePaths }),
          showSaveDialog: async () => ({ filePath: filePaths[0] }),
        })
      }, filePaths),
    clipboard: () => app.evaluate(({ clipboard }) => clipboard.readText()),
    button: (name) => page.getByRole('button', { name, exact: true }),
    async menu(opener, item) {
      await opener.focus()
      await page.keyboard.press('Enter')
      await page.getByRole('menu').getByText(item, { exact: true }).click()
    },
    async ask(question) {
      await page.locator('.turn[aria-busy]').waitFor({ state: 'detached' })
      await message.fill(question)
      await message.press('Enter')
      await page.locator('.turn').last().locator('.question').getByText(question).waitFor()
    },
  }
}

/** `start(options)` makes a workspace and opens the app on it. Its `launch` opens the app again. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  start: async ({}, use) => {
    const cleanUps = []
    await use(async (options = {}) => {
      const workspace = await createWorkspace(options)
      cleanUps.push(workspace.dispose)
      const launch = async () => {
        const opened = await launchApp(workspace.env, options.args?.(workspace))
        cleanUps.unshift(() => opened.app.close())
        return opened
      }
      return { ...workspace, ...(await launch()), launch }
    })
    for (const cleanUp of cleanUps) await cleanUp()
  },
})

/** The highlights on a PDF, in points from the top left of each page, as measured on the screen. */
export const highlightedBoxes = (page, pageWidth) =>
  page.locator('.highlight').evaluateAll(
    (marks, pageWidth) =>
      marks.map((mark) => {
        const sheet = mark.closest('.page')
        const [box, canvas] = [mark, sheet.querySelector('.canvasWrapper') ?? mark.parentElement].map((element) =>
          element.getBoundingClientRect(),
        )
        const scale = pageWidth / canvas.width
        const [x, y, width, height] = [box.x - canvas.x, box.y - canvas.y, box.width, box.height].map(
          (pixels) => pixels * scale,
        )
        return { page: Number(sheet.dataset.pageNumber), x, y, width, height }
      }),
    pageWidth,
  )
