/**
 * Raise this with any change to the passages, places, definitions or terms that are made of a document's lines.
 * Libraries then make theirs anew in the background.
 */
export const ANALYSIS_VERSION = 3
