/** The steps that a user takes in the window, once it is ready. */
export async function stepsIn(page) {
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => /error|warning/.test(message.type()) && errors.push(message.text()))
  const message = page.locator('#message')
  await message.waitFor()
  return {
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
