import { create } from 'zustand';
import { desktop } from '#renderer/platform/index.ts';

interface Toast {
  id: number;
  message: string;
  tone: 'neutral' | 'danger';
  action?: { label: string; run(): void };
}

const LIFETIME = { neutral: 5000, danger: 12_000 };
let nextId = 0;

export const useToasts = create<Toast[]>(() => []);

export const closeToast = (id: number): void =>
  useToasts.setState((toasts) => toasts.filter((shown) => shown.id !== id), true);

export function toast(
  message: string,
  { tone = 'neutral', action }: Partial<Pick<Toast, 'tone' | 'action'>> = {},
): void {
  const id = nextId++;
  useToasts.setState((toasts) => [...toasts.slice(-2), { id, message, tone, action }], true);
  setTimeout(() => closeToast(id), LIFETIME[tone]);
}

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const toastError = (error: unknown): void => toast(errorMessage(error), { tone: 'danger' });

/** `what` completes "Copied …". */
export const copyText = (text: string, what: string): Promise<void> =>
  desktop.copyText(text).then(() => toast(`Copied ${what}`), toastError);
