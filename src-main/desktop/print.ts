import { BrowserWindow, type Session } from 'electron'

/** Prints HTML in a window that is never shown, runs no script and, like every other, reaches no network. */
export async function printToPdf(html: Uint8Array, session: Session): Promise<Buffer> {
  const printer = new BrowserWindow({
    show: false,
    webPreferences: { session, javascript: false, sandbox: true, spellcheck: false },
  })
  try {
    await printer.loadURL(`data:text/html;charset=utf-8;base64,${Buffer.from(html).toString('base64')}`)
    const footerTemplate = '<div style="width:100%;text-align:center;font-size:8pt" class="pageNumber"></div>'
    return await printer.webContents.printToPDF({
      pageSize: 'A4',
      margins: { top: 0.9, bottom: 0.9, left: 1, right: 1 },
      displayHeaderFooter: true,
      headerTemplate: '<span></span>',
      footerTemplate,
      generateTaggedPDF: true,
    })
  } finally {
    printer.destroy()
  }
}
