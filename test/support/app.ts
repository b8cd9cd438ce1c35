import { _electron, test as base } from '@playwright/test'
import { provisioned } from './provision/cache.mjs'
import { stepsIn } from './window-steps.ts'
import { createWorkspace, ROOT } from './workspace.ts'

const isFlag = (argument) => argument.startsWith('-')

/** The real app, with the steps that a user takes in it. */
export async function launchApp(env, args = [], executablePath = provisioned().electron) {
  const app = await _electron.launch({
    executablePath,
    args: [...args.filter(isFlag), ROOT, ...args.filter((argument) => !isFlag(argument))],
    env,
  })
  return {
    app,
    ...(await stepsIn(await app.firstWindow())),
    /** Answers the system's file dialogs with these paths. */
    choose: (...filePaths) =>
      app.evaluate(({ dialog }, filePaths) => {
        Object.assign(dialog, {
          showOpenDialog: async () => ({ filePaths }),
          showSaveDialog: async () => ({ filePath: filePaths[0] }),
        })
      }, filePaths),
    /** Answers the system's next message box with this button. Resolves to a way of reading what it asked. */
    async answer(label) {
      await app.evaluate(({ dialog }, label) => {
        globalThis.asked = null
        dialog.showMessageBox = async (_window, { message, detail, buttons }) => {
          globalThis.asked = `${message} ${detail}`
          return { response: buttons.indexOf(label) }
        }
      }, label)
      return () => app.evaluate(() => globalThis.asked)
    },
    clipboard: () => app.evaluate(({ clipboard }) => clipboard.readText()),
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
        const opened = await launchApp(workspace.env, options.args?.(workspace), options.program?.(workspace))
        cleanUps.unshift(() => opened.app.close())
        return opened
      }
      return { ...workspace, ...(await launch()), launch }
    })
    for (const cleanUp of cleanUps) await cleanUp()
  },
})

/** The highlights on a PDF, in points from the top left of each page, as measured on the screen. */
export const highlightedBoxes = (page, pageWidth, selector = '.highlight') =>
  page.locator(selector).evaluateAll(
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

/** The words that carry a mark in a text, such as `found` or `noted-blue`. */
export const markedWords = (page, name) =>
  page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].map(String), name)

/** Selects some words of an element, as a drag would. */
export const selectWords = (locator, words, occurrence = 0) =>
  locator.evaluate(
    ({ firstChild: node }, [words, occurrence]) => {
      const start = node.data.split(words, occurrence + 1).join(words).length
      getSelection().setBaseAndExtent(node, start, node, start + words.length)
    },
    [words, occurrence],
  )
