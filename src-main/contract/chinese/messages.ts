export const CHINESE_MESSAGES: Record<string, string> = {}
