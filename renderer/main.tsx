import './theme/base.css';
import { Provider as TooltipProvider } from '@radix-ui/react-tooltip';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { followDesktop } from './shell/desktop.ts';
import { FEATURES } from './shell/features.ts';
import { queryClient } from './state/api.ts';
import { followKeys } from './state/commands.ts';
import { followAddress } from './state/navigation.ts';
import { followPushes } from './state/pushes.ts';
import { followTheme } from './theme/theme.ts';
import { FindingActions } from './ui/FindingCard.tsx';

followTheme();
followAddress();
followPushes();
followKeys();
followDesktop();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <TooltipProvider delayDuration={500} disableHoverableContent>
      <FindingActions value={FEATURES.flatMap((feature) => feature.FindingActions ?? [])}>
        <App />
      </FindingActions>
    </TooltipProvider>
  </QueryClientProvider>,
);
