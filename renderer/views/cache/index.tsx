import { lazy } from 'react';
import type { Feature } from '#renderer/state/feature.ts';
import { PriceSettings } from './PriceSettings.tsx';

export default { View: lazy(() => import('./CacheView.tsx')), Settings: PriceSettings } satisfies Feature;
