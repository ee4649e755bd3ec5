export const nodeRequirement = 'Node 26 or later';

/**
 * Electron brings its own Node, whose JavaScript engine is that of Node 26 from Electron 41 on.
 * @param {{ node: string, electron?: string }} versions
 * @returns {boolean}
 */
export function isSupportedRuntime({ node, electron }) {
  return Number.parseInt(electron ?? node, 10) >= (electron ? 41 : 26);
}
