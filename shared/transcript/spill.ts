const SAVED_TO = /^<persisted-output>[^<]*?saved to: .*[\\/](projects[\\/].+[\\/]tool-results[\\/]\S+)/;

/** Where the whole output was saved, under the Claude folder, if this result's text is only a preview of it. */
export const spillPath = (resultText: string): string | undefined =>
  SAVED_TO.exec(resultText.slice(0, 2000))?.[1]?.replaceAll('\\', '/');
