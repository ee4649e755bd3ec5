import { z } from 'zod';

export interface Method<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  params: Schema;
  /** Carries the type only. */
  result?: Result;
}

/** `method<Result>()({ ...params })`: the parameters are validated at the transport, and the result is plain JSON. */
export const method =
  <Result>() =>
  <Shape extends z.ZodRawShape>(shape: Shape): Method<z.ZodObject<Shape>, Result> => ({ params: z.object(shape) });

export type ParamsOf<M> = M extends Method<infer Schema> ? z.infer<Schema> : never;

export type ResultOf<M> = M extends Method<z.ZodType, infer Result> ? Result : never;
