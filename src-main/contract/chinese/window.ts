export const CHINESE_WINDOW: Record<string, string> = {}
