import type { Command } from 'commander'
import { templateFileOf } from '../../contract/table'
import { writeNew } from '../new-file'
import type { Session } from '../session'
import { tableCalled, templateCalled } from './references'
import { templatesView } from './views'

export function addTemplateCommands(root: Command, session: Session): void {
  const { call, terminal } = session
  const templates = root.command('templates').description('keep and share sets of questions for tables')
  templates
    .command('list')
    .description('show your templates and those that come with Pincite')
    .action(async () => terminal.results(await call('templates.list', {}), templatesView))
  templates
    .command('save')
    .description("keep a table's columns as a template")
    .argument('<table>')
    .argument('<name>')
    .action(async (table: string, name: string) => {
      await call('templates.save', { name, columns: (await tableCalled(session, table)).columns })
    })
  templates
    .command('export')
    .description('write a template to a new JSON file')
    .argument('<name>')
    .argument('<file>')
    .action(async (name: string, path: string) => writeNew(path, templateFileOf(await templateCalled(session, name))))
  templates
    .command('import')
    .description('add a template from a file; it replaces one of yours of the same name')
    .argument('<file>')
    .action(async (path: string) => {
      await call('templates.save', await call('templates.read', { path }))
    })
  templates
    .command('remove')
    .description('delete a template of yours')
    .argument('<name>')
    .action(async (name: string) => {
      await call('templates.remove', { name })
    })
}
