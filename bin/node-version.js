export const nodeRequirement = 'Node 22.18 or later';

/**
 * better-sqlite3 crashes before Node 22. zstd and type stripping are both there from 22.18 and 23.8.
 * @param {string} version
 * @returns {boolean}
 */
export function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major >= 24 || (major === 23 && minor >= 8) || (major === 22 && minor >= 18);
}
