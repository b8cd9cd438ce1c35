import {
  BookOpen,
  Braces,
  FileArchive,
  FileCode,
  FileSpreadsheet,
  FileText,
  FileType,
  Globe,
  Image,
  type LucideIcon,
  Mail,
  Presentation,
  Text,
} from 'lucide-react'
import type { Format } from '../../src-main/contract/document'

export const FORMATS: Record<Format, { name: string; icon: LucideIcon }> = {
  pdf: { name: 'PDF', icon: FileText },
  image: { name: 'Picture', icon: Image },
  word: { name: 'Document', icon: FileType },
  slides: { name: 'Slides', icon: Presentation },
  spreadsheet: { name: 'Spreadsheet', icon: FileSpreadsheet },
  ebook: { name: 'E-book', icon: BookOpen },
  html: { name: 'Web page', icon: Globe },
  email: { name: 'Email', icon: Mail },
  archive: { name: 'Archive', icon: FileArchive },
  markdown: { name: 'Markdown', icon: Text },
  text: { name: 'Text', icon: Text },
  data: { name: 'Data', icon: Braces },
  code: { name: 'Code', icon: FileCode },
}
