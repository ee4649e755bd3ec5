/** A failure that the user can understand and fix. Its message is shown as it is. */
export class UserError extends Error {
  override name = 'UserError';
}
