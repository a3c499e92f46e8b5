export type Tone = 'permit' | 'reserve' | 'caution' | 'dispute' | 'custom' | 'accent' | 'muted';

export const TEXT_TONES: Record<Tone, string> = {
  permit: 'text-permit',
  reserve: 'text-reserve',
  caution: 'text-caution',
  dispute: 'text-dispute',
  custom: 'text-custom',
  accent: 'text-accent',
  muted: 'text-muted',
};

export const FILL_TONES: Record<Tone, string> = {
  permit: 'bg-permit-soft',
  reserve: 'bg-reserve-soft',
  caution: 'bg-caution-soft',
  dispute: 'bg-dispute-soft',
  custom: 'bg-custom-soft',
  accent: 'bg-accent-soft',
  muted: 'bg-raised',
};
