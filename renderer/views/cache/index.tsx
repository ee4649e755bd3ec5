import type { Feature } from '#renderer/state/feature.ts';
import { CacheView } from './CacheView.tsx';
import { PriceSettings } from './PriceSettings.tsx';

export default { View: CacheView, Settings: PriceSettings } satisfies Feature;
